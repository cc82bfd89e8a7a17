package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.CallContext;
import dev.troupe.syntax.Expr;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the special words of a call into plain arguments: WITHIN GROUP, IGNORE NULLS, and a unit of time. */
final class CallModifiers {
    /** For each function that can ignore NULL, the defaults of its arguments between the first and the flag. */
    private static final Map<String, List<Expr>> BEFORE_FLAG = Map.of(
            "first",
            List.of(),
            "first_value",
            List.of(),
            "last",
            List.of(),
            "last_value",
            List.of(),
            "any_value",
            List.of(),
            "nth_value",
            List.of(new Expr.Literal(null, Primitive.VOID)),
            "lead",
            List.of(new Expr.Literal(1, Primitive.INT), new Expr.Literal(null, Primitive.VOID)),
            "lag",
            List.of(new Expr.Literal(1, Primitive.INT), new Expr.Literal(null, Primitive.VOID)));

    private static final Set<String> TAKE_A_UNIT =
            Set.of("timestampadd", "dateadd", "date_add", "timestampdiff", "datediff", "date_diff", "timediff");

    private CallModifiers() {}

    static List<Expr> apply(
            String function, List<Expr> written, CallContext call, ExpressionReader expressions, Source source) {
        List<Expr> arguments = new ArrayList<>(written);
        if (written.size() == 3 && TAKE_A_UNIT.contains(function)) {
            if (!(written.getFirst() instanceof Expr.Name unit)) {
                throw source.invalid("The unit of `" + function + "` is a word without quotes, such as DAY.", call);
            }
            arguments.set(0, new Expr.Literal(String.join(".", unit.parts()), Primitive.STRING));
        }
        if (!call.NULLS().isEmpty()) {
            List<Expr> defaults = BEFORE_FLAG.get(function);
            if (defaults == null || written.isEmpty() || written.size() > defaults.size() + 1) {
                throw source.invalid(
                        "IGNORE NULLS and RESPECT NULLS do not go with this call of `" + function + "`.", call);
            }
            if (!call.IGNORE().isEmpty()) {
                arguments.addAll(defaults.subList(written.size() - 1, defaults.size()));
                arguments.add(ExpressionReader.TRUE);
            }
        }
        for (Expr.SortKey key : expressions.sortKeys(call.sortKey())) {
            arguments.add(new Expr.Call(
                    "sort_key",
                    List.of(
                            key.value(),
                            new Expr.Literal(key.ascending(), Primitive.BOOLEAN),
                            new Expr.Literal(key.nullsFirst(), Primitive.BOOLEAN)),
                    source.origin(call)));
        }
        return arguments;
    }
}
