package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.ArgumentContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CallContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LambdaContext;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Expr.Call;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads the calls of functions, also those with words between their arguments. */
record CallReader(Source source, ExpressionReader expressions) {
    Expr function(CallContext call) {
        String name = Names.lowerCase(call.functionName());
        List<Expr> arguments = call.arguments.stream()
                .map(argument -> argument(argument, name))
                .toList();
        if (call.from != null) {
            return functionWithFrom(name, arguments, call);
        }
        if (name.equals(Identifiers.FUNCTION)) {
            throw Identifiers.notConstant(source.origin(call));
        }
        return new Call(
                name,
                CallModifiers.apply(name, arguments, call, expressions, source),
                QueryReader.isDistinct(call.quantifier()),
                expressions.optional(call.filter),
                source.origin(call));
    }

    private Expr argument(ArgumentContext argument, String function) {
        if (argument.field() == null) {
            return argument.star() != null ? expressions.star(argument.star()) : lambda(argument.lambda());
        }
        if (argument.field().AS() != null && !function.equals("struct")) {
            throw source.invalid("Only the arguments of struct can have AS.", argument);
        }
        return expressions.field(argument.field());
    }

    Expr lambda(LambdaContext lambda) {
        return new Expr.Lambda(
                lambda.name().stream().map(Names::of).toList(),
                expressions.expression(lambda.expression()),
                source.origin(lambda));
    }

    private Expr functionWithFrom(String name, List<Expr> before, CallContext call) {
        Expr from = expressions.expression(call.from);
        Expr first = before.size() == 1 ? before.getFirst() : null;
        if (call.placing != null) {
            if (first != null && name.equals("overlay") && call.quantifier() == null && call.filter == null) {
                Expr replacement = expressions.expression(call.placing);
                return call.length == null
                        ? expressions.call(name, call, first, replacement, from)
                        : expressions.call(name, call, first, replacement, from, expressions.expression(call.length));
            }
        } else if (call.quantifier() == null && call.filter == null && before.size() <= 1) {
            if (first != null && (name.equals("substring") || name.equals("substr"))) {
                return call.length == null
                        ? expressions.call("substring", call, first, from)
                        : expressions.call("substring", call, first, from, expressions.expression(call.length));
            }
            if (first != null && call.length == null && name.equals("extract")) {
                Expr field =
                        first instanceof Expr.Name word ? ExpressionReader.text(String.join(".", word.parts())) : first;
                return expressions.call(name, call, field, from);
            }
            if (call.length == null && name.equals("trim")) {
                return trim(name, first, from, call);
            }
        }
        throw source.invalid(
                "Only EXTRACT(field FROM x), SUBSTRING(x FROM start FOR length), OVERLAY(x PLACING y FROM start FOR length) and TRIM(characters FROM x) take FROM.",
                call);
    }

    /** With two arguments, the trimming functions take the characters first. */
    Expr trim(String function, @Nullable Expr characters, Expr value, ParserRuleContext node) {
        return characters == null
                ? expressions.call(function, node, value)
                : expressions.call(function, node, characters, value);
    }
}
