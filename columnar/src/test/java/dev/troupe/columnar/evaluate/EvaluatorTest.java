package dev.troupe.columnar.evaluate;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.columnar.evaluate.Expressions.cast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static final ColumnRef X = new ColumnRef(1, "x", Primitive.INT);
    private static final ColumnRef Y = new ColumnRef(2, "y", Primitive.INT);

    private final Random random = new Random(7);
    private final Sample sample = new Sample(random);
    private final ColumnRef a = sample.column(Primitive.INT, () -> random.nextInt(-3, 4));
    private final ColumnRef b = sample.column(Primitive.INT, () -> random.nextInt(-3, 4));
    private final ColumnRef text =
            sample.column(Primitive.STRING, () -> List.of("1", "22", "x", "").get(random.nextInt(4)));

    /** An expression, and the same in plain Java. */
    private record Model(Expression expression, Function<Object[], Object> value) {}

    @Test
    void agreesWithRowByRowEvaluationOfRandomLogic() {
        for (int i = 0; i < 120; i++) {
            Model model = i % 2 == 0 ? predicate(3) : number(3);
            sample.check(model.expression(), model.value());
        }
    }

    @Test
    void guardsKeepRowsFromWhatWouldFail() {
        Expression quotient = call("div", a, b);
        Function<Object[], Object> positive = row -> row[1] == null
                ? null
                : (Integer) row[1] == 0
                        ? (Object) false
                        : row[0] == null ? null : (Object) ((Integer) row[0] / (Integer) row[1] > 0);
        sample.check(call("and", call("!=", b, 0), call(">", quotient, 0)), positive);
        sample.check(call("not", call("or", call("=", b, 0), call("<=", quotient, 0))), positive);
        sample.checkStrict(
                call("if", call("in", text, "x", ""), -1, cast(text, Primitive.INT)),
                row -> row[2].equals("x") || row[2].equals("") ? -1 : Integer.parseInt((String) row[2]));
        sample.check(
                call("coalesce", a, call("%", 7, b)),
                row -> row[0] != null || row[1] == null
                        ? row[0]
                        : row[1].equals(0) ? ErrorCode.DIVIDE_BY_ZERO : (Object) (7 % (Integer) row[1]));
    }

    @Test
    void aNullOperandSparesTheOtherItsError() {
        sample.checkStrict(
                call("+", a, call("%", 7, b)),
                row -> row[1].equals(0)
                        ? ErrorCode.DIVIDE_BY_ZERO
                        : (Object) ((Integer) row[0] + 7 % (Integer) row[1]));
    }

    @Test
    void mergesBranchesOfEveryLane() {
        BigDecimal wide = new BigDecimal("1" + "0".repeat(30));
        Expression negative = call("<", call("nvl", a, 0), 0);
        Function<Object[], Boolean> isNegative = row -> row[0] != null && (Integer) row[0] < 0;
        sample.check(call("if", negative, text, "other"), row -> isNegative.apply(row) ? row[2] : "other");
        sample.check(call("if", negative, 1.5, null), row -> isNegative.apply(row) ? 1.5 : null);
        sample.check(call("if", negative, -1, wide), row -> isNegative.apply(row) ? BigDecimal.valueOf(-1) : wide);
    }

    @Test
    void dictionariesGiveTheResultsOfRowsEvenWhereNullsComeAndGo() {
        sample.check(
                call("nvl", call("upper", text), "none"),
                row -> row[2] == null ? "none" : ((String) row[2]).toUpperCase(Locale.ROOT));
        sample.checkStrict(call("nullif", text, "x"), row -> row[2].equals("x") ? null : row[2]);
        sample.checkStrict(call("length", text), row -> ((String) row[2]).length());
    }

    @Test
    void sharesEqualExpressionsAndComputesOnlyWhatIsAskedFor() {
        Batch result = new Evaluator(List.of(call("+", X, 1), call("+", X, 1), call("%", X, Y)), List.of(X, Y))
                .evaluate(Batch.of(2, List.of(longs(1, 2), longs(0, 0))));
        assertThat(result.column(0)).isSameAs(result.column(1));
        assertThatThrownBy(() -> result.column(2))
                .hasMessageContaining("[DIVIDE_BY_ZERO] 1 % 0 divides by zero.")
                .hasMessageContaining("the test");
    }

    @Test
    void asksItsInputOnlyForTheRowsThatAreLeft() {
        Recording input = new Recording(Batch.of(4, List.of(longs(1, 5, 6, 9), longs(1, 0, 1, 1))));
        Selector selector = new Selector(call("and", call(">", X, 1), call("=", Y, 1), call("<", X, 9)), List.of(X, Y));
        assertThat(selector.select(input)).isEqualTo(1);
        assertThat(selector.rows()).startsWith(2);
        new Evaluator(List.of(Y), List.of(X, Y)).evaluate(input).gather(0, new int[] {3}, 1, new Scratch());
        assertThat(input.requests).containsExactly("all of 0", "[1, 2] of 1", "[3] of 1");
    }

    @Test
    void movesSelectiveConjunctsForwardButNeverOneThatCanFail() {
        Batch batch = Batch.of(3, List.of(longs(1, 2, 3), longs(0, 1, 2)));
        Selector selector = new Selector(
                call("and", call(">", X, 0), call("!=", Y, 0), call("=", call("div", 2, Y), 1)), List.of(X, Y));
        for (int i = 0; i < 50; i++) {
            assertThat(selector.select(batch)).isEqualTo(1);
        }
        Recording input = new Recording(batch);
        selector.select(input);
        assertThat(input.requests).startsWith("all of 1", "[1, 2] of 0");
    }

    @Test
    void aTentativePredicateLetsRowsThroughInsteadOfFailing() {
        Selector selector = new Selector(new Tentative(call("=", call("div", 2, X), 1)), List.of(X));
        assertThat(selector.select(Batch.of(2, List.of(longs(1, 2))))).isEqualTo(1);
        assertThat(selector.select(Batch.of(2, List.of(longs(0, 2))))).isEqualTo(2);
    }

    @Test
    void aTentativePredicateDoesNotHideTheErrorsOfItsInput() {
        Batch failing = new Evaluator(List.of(call("%", 1, Y)), List.of(Y)).evaluate(Batch.of(1, List.of(longs(0))));
        Selector selector = new Selector(new Tentative(call("=", X, 1)), List.of(X));
        assertThatThrownBy(() -> selector.select(failing)).hasMessageContaining("DIVIDE_BY_ZERO");
    }

    private Model predicate(int depth) {
        int kind = random.nextInt(depth == 0 ? 2 : 7);
        if (kind == 0) {
            return new Model(call("like", text, "_"), row -> row[2] == null ? null : ((String) row[2]).length() == 1);
        }
        if (kind <= 2) {
            Model left = number(Math.max(0, depth - 1));
            Model right = number(0);
            return new Model(
                    call("<", left.expression(), right.expression()),
                    row -> left.value().apply(row) instanceof Integer x
                                    && right.value().apply(row) instanceof Integer y
                            ? (Object) (x < y)
                            : null);
        }
        Model first = predicate(depth - 1);
        if (kind == 3) {
            return new Model(
                    call("not", first.expression()),
                    row -> first.value().apply(row) instanceof Boolean flag ? (Object) !flag : null);
        }
        if (kind == 4) {
            return new Model(
                    call("isnull", first.expression()), row -> first.value().apply(row) == null);
        }
        Boolean decisive = kind == 5;
        Model second = predicate(depth - 1);
        return new Model(call(decisive ? "or" : "and", first.expression(), second.expression()), row -> {
            List<Object> values =
                    Arrays.asList(first.value().apply(row), second.value().apply(row));
            return values.contains(decisive) ? decisive : values.contains(null) ? null : (Object) !decisive;
        });
    }

    private Model number(int depth) {
        int kind = random.nextInt(depth == 0 ? 3 : 6);
        if (kind < 3) {
            int constant = random.nextInt(-2, 3);
            return kind == 2
                    ? new Model(Expressions.of(constant), _ -> constant)
                    : new Model(kind == 0 ? a : b, row -> row[kind]);
        }
        Model first = number(depth - 1);
        Model second = number(depth - 1);
        if (kind == 3) {
            return new Model(
                    call("+", first.expression(), second.expression()),
                    row -> first.value().apply(row) instanceof Integer x
                                    && second.value().apply(row) instanceof Integer y
                            ? (Object) (x + y)
                            : null);
        }
        if (kind == 4) {
            return new Model(
                    call("coalesce", first.expression(), second.expression()),
                    row -> (first.value().apply(row) != null ? first : second)
                            .value()
                            .apply(row));
        }
        Model one = predicate(depth - 1);
        Model two = predicate(depth - 1);
        return new Model(
                new Case(
                        List.of(
                                new Case.When(one.expression(), first.expression()),
                                new Case.When(two.expression(), second.expression())),
                        a),
                row -> Objects.equals(one.value().apply(row), true)
                        ? first.value().apply(row)
                        : Objects.equals(two.value().apply(row), true)
                                ? second.value().apply(row)
                                : row[0]);
    }

    private static Vector longs(long... values) {
        return new LongVector(values, null);
    }

    /** Notes what is asked of a batch. */
    private static final class Recording implements Batch {
        final List<String> requests = new ArrayList<>();
        private final Batch batch;

        Recording(Batch batch) {
            this.batch = batch;
        }

        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public int width() {
            return batch.width();
        }

        @Override
        public Vector column(int index) {
            requests.add("all of " + index);
            return batch.column(index);
        }

        @Override
        public Vector gather(int index, int[] rows, int count, Scratch out) {
            requests.add(Arrays.toString(Arrays.copyOf(rows, count)) + " of " + index);
            return batch.gather(index, rows, count, out);
        }
    }
}
