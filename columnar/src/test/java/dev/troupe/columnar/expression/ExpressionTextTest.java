package dev.troupe.columnar.expression;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.columnar.evaluate.Expressions.tryCast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Origin;
import dev.troupe.types.Primitive;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpressionTextTest {
    private static final ColumnRef A = new ColumnRef(0, "a", Primitive.INT);
    private static final ColumnRef S = new ColumnRef(1, "s", Primitive.STRING);

    @Test
    void usesParenthesesOnlyWhereTheyMatter() {
        assertThat(ExpressionText.of(call("-", call("-", A, 1), call("-", A, call("*", A, call("+", A, 2))))))
                .isEqualTo("a - 1 - (a - a * (a + 2))");
        assertThat(ExpressionText.of(call(
                        "and", call("or", call("isnull", A), call("in", A, 1, 2)), call("not", call("like", S, "x%")))))
                .isEqualTo("(a IS NULL OR a IN (1, 2)) AND NOT (s LIKE 'x%')");
    }

    @Test
    void writesLiteralsAsSql() {
        assertThat(ExpressionText.of(call("if", call("<", tryCast(S, Primitive.DATE), "2020-01-02"), "it's", null)))
                .isEqualTo("CASE WHEN TRY_CAST(s AS DATE) < DATE '2020-01-02' THEN 'it\\'s' ELSE NULL END");
    }

    @Test
    void writesAggregates() {
        AggregateCall count =
                new AggregateCall("count", List.of(), false, call("isnotnull", A), Primitive.BIGINT, Origin.UNKNOWN);
        assertThat(ExpressionText.of(count, column -> "t." + column.name()))
                .isEqualTo("count(*) FILTER (WHERE t.a IS NOT NULL)");
    }
}
