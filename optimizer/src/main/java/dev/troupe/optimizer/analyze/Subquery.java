package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A subquery in an expression, before it is joined to the rows that the expression is computed for.
 *
 * @param result the column that stands for it in the expression
 * @param correlation the columns of outer queries that {@code plan} reads
 */
record Subquery(ColumnRef result, JoinKind kind, Plan plan, List<ColumnRef> correlation) {
    static Subquery scalar(Correlated query, Analysis analysis, Origin origin) {
        ColumnRef result = query.columns(1, origin).getFirst();
        analysis.facts().padWithNulls(List.of(result));
        return query.as(result, new JoinKind.Single(origin));
    }

    static Subquery exists(Correlated query, Analysis analysis) {
        return marked(query, Literal.TRUE, "exists", analysis);
    }

    static Subquery in(List<Expression> values, Correlated query, Analysis analysis, Origin origin) {
        List<ColumnRef> columns = query.columns(values.size(), origin);
        List<Expression> tests = IntStream.range(0, values.size())
                .mapToObj(i -> analysis.call("=", List.of(values.get(i), columns.get(i)), origin))
                .toList();
        return marked(query, And.of(tests), "in", analysis);
    }

    private static Subquery marked(Correlated query, Expression test, String name, Analysis analysis) {
        ColumnRef mark = analysis.columnFor(test, name);
        return query.as(mark, new JoinKind.Mark(mark, test));
    }

    /** An analyzed query, with the columns of outer queries that it reads. */
    record Correlated(Analyzed query, List<ColumnRef> correlation) {
        private List<ColumnRef> columns(int expected, Origin origin) {
            List<ColumnRef> columns = query.scope().columns();
            if (columns.size() != expected) {
                throw new TroupeException(
                        ErrorCode.NUM_COLUMNS_MISMATCH,
                        "This subquery must return %d column(s), but it returns %d."
                                .formatted(expected, columns.size()),
                        origin);
            }
            return columns;
        }

        private Subquery as(ColumnRef result, JoinKind kind) {
            return new Subquery(result, kind, query.trimmed(), correlation);
        }
    }

    /** The columns that the plan and the test take from outside. */
    Set<ColumnRef> reads() {
        Set<ColumnRef> columns = new LinkedHashSet<>(correlation);
        if (kind instanceof JoinKind.Mark mark) {
            mark.test().forEachColumn(columns::add);
            plan.output().forEach(columns::remove);
        }
        return columns;
    }

    Subquery mapTest(UnaryOperator<Expression> rewrite) {
        return kind instanceof JoinKind.Mark mark
                ? new Subquery(result, new JoinKind.Mark(result, rewrite.apply(mark.test())), plan, correlation)
                : this;
    }

    Plan joinTo(Plan input) {
        return new DependentJoin(kind, input, plan, Literal.TRUE);
    }
}
