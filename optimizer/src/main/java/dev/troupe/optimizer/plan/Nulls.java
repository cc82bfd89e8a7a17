package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What NULL operands make of an expression. Each answer is either certain or "no". */
public final class Nulls {
    private Nulls() {}

    /** Whether the expression is never NULL, given the columns that never are. */
    public static boolean isNeverNull(Expression expression, Predicate<ColumnRef> notNull) {
        Predicate<Expression> never = operand -> isNeverNull(operand, notNull);
        return switch (expression) {
            case ColumnRef column -> notNull.test(column);
            case Literal literal -> !literal.isNull();
            case IsNull _ -> true;
            case UserCall _ -> false;
            case Comparison(var operator, var left, var right) ->
                operator == Comparison.Operator.NOT_DISTINCT || (never.test(left) && never.test(right));
            case Call call ->
                !call.traits().makesNulls() && call.arguments().stream().allMatch(never);
            case Cast cast -> !cast.lenient() && never.test(cast.value());
            case And _, Or _, Not _, Tentative _ ->
                expression.children().stream().allMatch(never);
            case InList in -> never.test(in.value()) && in.items().stream().noneMatch(Literal::isNull);
            case Case choice ->
                never.test(choice.otherwise())
                        && choice.branches().stream().map(Case.When::result).allMatch(never);
            case Coalesce coalesce -> coalesce.values().stream().anyMatch(never);
        };
    }

    /** Whether the expression is NULL whenever all columns in {@code nulls} are. */
    public static boolean isNullWhen(Expression expression, Predicate<ColumnRef> nulls) {
        Predicate<Expression> isNull = operand -> isNullWhen(operand, nulls);
        return switch (expression) {
            case ColumnRef column -> nulls.test(column);
            case Literal literal -> literal.isNull();
            case IsNull _, Tentative _, UserCall _ -> false;
            case Comparison(var operator, var left, var right) ->
                operator != Comparison.Operator.NOT_DISTINCT && (isNull.test(left) || isNull.test(right));
            case Call call ->
                call.traits().strict() && call.arguments().stream().anyMatch(isNull);
            case Cast _, Not _, InList _, And _, Or _, Coalesce _ ->
                expression.children().stream().allMatch(isNull);
            case Case choice ->
                isNull.test(choice.otherwise())
                        && choice.branches().stream()
                                .allMatch(when -> rejects(when.condition(), nulls) || isNull.test(when.result()));
        };
    }

    /** Whether the predicate is never true when all columns in {@code nulls} are NULL. */
    public static boolean rejects(Expression predicate, Predicate<ColumnRef> nulls) {
        return switch (predicate) {
            case And and -> and.terms().stream().anyMatch(term -> rejects(term, nulls));
            case Or or -> or.terms().stream().allMatch(term -> rejects(term, nulls));
            case Not(IsNull(Expression value)) -> isNullWhen(value, nulls);
            default -> isNullWhen(predicate, nulls);
        };
    }

    /** The columns that are not NULL in any row for which all {@code conjuncts} are true. */
    public static ColumnSet rejectedBy(List<Expression> conjuncts) {
        List<ColumnRef> rejected = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            // A column that an OR rejects is read by its first term.
            Expression candidates = conjunct instanceof Or or ? or.terms().getFirst() : conjunct;
            candidates.forEachColumn(column -> {
                if (rejects(conjunct, column::equals)) {
                    rejected.add(column);
                }
            });
        }
        return ColumnSet.of(rejected);
    }
}
