package dev.troupe.columnar.function;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.columnar.evaluate.Expressions.cast;
import static dev.troupe.columnar.evaluate.Expressions.outcome;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.SMALLINT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TINYINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.evaluate.Sample;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exact arithmetic, rounding and casts between numbers, against {@link BigDecimal}. */
class ArithmeticTest {
    private static final List<DataType> INTEGERS = List.of(TINYINT, SMALLINT, INT, BIGINT);

    private final Random random = new Random(11);

    @ParameterizedTest
    @ValueSource(strings = {"+", "-", "*", "/", "%", "div", "pmod"})
    void operatorsAreExact(String operator) {
        for (int i = 0; i < 60; i++) {
            Sample sample = new Sample(random);
            Expression expression = call(operator, column(sample), column(sample));
            DataType type = expression.type();
            if (type == DOUBLE) {
                continue;
            }
            BinaryOperator<BigDecimal> oracle = switch (operator) {
                case "+" -> BigDecimal::add;
                case "-" -> BigDecimal::subtract;
                case "*" -> BigDecimal::multiply;
                case "/" -> (a, b) -> a.divide(b, scale(type), RoundingMode.HALF_UP);
                case "div" -> (a, b) -> a.divide(b, 0, RoundingMode.DOWN);
                case "%" -> ArithmeticTest::remainder;
                default ->
                    (a, b) -> remainder(a, b).signum() < 0
                            ? remainder(remainder(a, b).add(b), b)
                            : remainder(a, b);
            };
            sample.checkStrict(
                    expression,
                    row -> exact(row[1]).signum() == 0 && !"+-*".contains(operator)
                            ? ErrorCode.DIVIDE_BY_ZERO
                            : fit(oracle.apply(exact(row[0]), exact(row[1])), type, ErrorCode.ARITHMETIC_OVERFLOW));
        }
    }

    @Test
    void divisionRoundsOnceAtWhateverTypeItIsGiven() {
        for (int i = 0; i < 40; i++) {
            Sample sample = new Sample(random);
            DataType type = decimalType();
            Call.Traits traits = new Call.Traits(true, false, true, true);
            sample.checkStrict(
                    new Call("/", List.of(column(sample), column(sample)), type, traits, Origin.UNKNOWN),
                    row -> exact(row[1]).signum() == 0
                            ? ErrorCode.DIVIDE_BY_ZERO
                            : fit(exact(row[0]).divide(exact(row[1]), scale(type), RoundingMode.HALF_UP), type, null));
        }
    }

    @ParameterizedTest
    @CsvSource({"round, HALF_UP", "bround, HALF_EVEN", "floor, FLOOR", "ceil, CEILING"})
    void roundsExactNumbers(String function, RoundingMode mode) {
        for (int i = 0; i < 40; i++) {
            Sample sample = new Sample(random);
            int digits = random.nextBoolean() ? random.nextInt(-3, 4) : random.nextInt(-40, 40);
            Expression rounded = call(function, column(sample), digits);
            sample.checkStrict(
                    rounded,
                    row -> fit(exact(row[0]).setScale(digits, mode), rounded.type(), ErrorCode.ARITHMETIC_OVERFLOW));
        }
    }

    @Test
    void roundsDoublesByTheirShortestDecimalForm() {
        Sample sample = new Sample(random);
        ColumnRef x = sample.column(DOUBLE, () -> {
            double value = 5 * random.nextInt(-99_999, 99_999) / Math.pow(10, random.nextInt(-12, 6));
            return value + random.nextInt(-1, 2) * Math.ulp(value);
        });
        for (int digits : new int[] {-2, 0, 1, 2, 4, 17}) {
            sample.checkStrict(
                    call("bround", x, digits),
                    row -> BigDecimal.valueOf((Double) row[0])
                            .setScale(digits, RoundingMode.HALF_EVEN)
                            .doubleValue());
            DecimalType type = new DecimalType(38, Math.abs(digits));
            sample.checkStrict(
                    cast(x, type),
                    row -> BigDecimal.valueOf((Double) row[0]).setScale(type.scale(), RoundingMode.HALF_UP));
            sample.checkStrict(
                    call("round", x, digits),
                    row -> BigDecimal.valueOf((Double) row[0])
                            .setScale(digits, RoundingMode.HALF_UP)
                            .doubleValue());
        }
    }

    @Test
    void castsBetweenNumbersAndToTextAndBack() {
        for (int i = 0; i < 100; i++) {
            Sample sample = new Sample(random);
            ColumnRef x = column(sample);
            DataType to = type();
            RoundingMode mode = to.isIntegral() ? RoundingMode.DOWN : RoundingMode.HALF_UP;
            sample.checkStrict(
                    cast(x, to), row -> fit(exact(row[0]).setScale(scale(to), mode), to, ErrorCode.CAST_OVERFLOW));
            if (i % 3 == 0) {
                sample.checkStrict(cast(x, DOUBLE), row -> exact(row[0]).doubleValue());
                sample.checkStrict(
                        cast(cast(x, STRING), DOUBLE), row -> exact(row[0]).doubleValue());
                sample.checkStrict(cast(x, STRING), row -> exact(row[0]).toPlainString());
                sample.checkStrict(cast(cast(x, STRING), x.type()), row -> row[0]);
                sample.checkStrict(
                        call("abs", x), row -> fit(exact(row[0]).abs(), x.type(), ErrorCode.ARITHMETIC_OVERFLOW));
            }
        }
    }

    @Test
    void decimalResultsHaveSparksTypesAndFailOnlyWhereTheyMust() {
        ColumnRef price = new ColumnRef(0, "price", new DecimalType(15, 2));
        Expression discounted = call("*", price, call("-", 1, price));
        assertThat(discounted.type()).isEqualTo(new DecimalType(32, 4));
        assertThat(discounted.canFail()).isFalse();
        Expression taxed = call("*", discounted, call("+", 1, price));
        assertThat(taxed.type()).isEqualTo(new DecimalType(38, 6));
        assertThat(taxed.canFail()).isTrue();
        assertThat(call("/", price, price).type()).isEqualTo(new DecimalType(33, 18));
        assertThat(call("/", price, 7).canFail()).isFalse();
        assertThat(call("%", price, 1000).type()).isEqualTo(new DecimalType(6, 2));
    }

    @Test
    void errorsNameTheValues() {
        assertThatThrownBy(() -> Evaluator.fold(call("+", Integer.MAX_VALUE, 1)))
                .hasMessageContaining("2147483647 + 1 is out of range for INT.");
        assertThat(outcome(call("div", Long.MIN_VALUE, -1))).isEqualTo("ARITHMETIC_OVERFLOW");
        assertThat(outcome(call("/", 1.0, -0.0))).isEqualTo("DIVIDE_BY_ZERO");
    }

    private static BigDecimal remainder(BigDecimal a, BigDecimal b) {
        return a.subtract(a.divide(b, 0, RoundingMode.DOWN).multiply(b));
    }

    /** A column of small values, or of values of every size that its type holds, the extremes among them. */
    private ColumnRef column(Sample sample) {
        DataType type = type();
        int bits = random.nextBoolean() ? 7 : 128;
        return sample.column(type, () -> {
            while (true) {
                BigInteger magnitude = switch (random.nextInt(6)) {
                    case 0 -> BigInteger.TWO.pow(random.nextInt(bits)).subtract(BigInteger.valueOf(random.nextInt(2)));
                    case 1 ->
                        BigInteger.TEN
                                .pow(random.nextInt(bits / 3))
                                .multiply(BigInteger.valueOf(5L * random.nextInt(4)));
                    case 2 -> BigInteger.TEN.pow(random.nextInt(bits / 3)).subtract(BigInteger.ONE);
                    default -> new BigInteger(random.nextInt(bits), random);
                };
                BigDecimal number = new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), scale(type));
                Object value = fit(number, type, ErrorCode.CAST_OVERFLOW);
                if (!(value instanceof ErrorCode)) {
                    return value;
                }
            }
        });
    }

    private DataType type() {
        return random.nextInt(3) == 0 ? INTEGERS.get(random.nextInt(4)) : decimalType();
    }

    private DataType decimalType() {
        int precision = random.nextInt(3) == 0 ? 38 : random.nextInt(1, 39);
        return new DecimalType(
                precision, random.nextInt((random.nextBoolean() ? Math.min(2, precision) : precision) + 1));
    }

    private static Object fit(BigDecimal value, DataType type, ErrorCode integerOverflow) {
        BigDecimal rounded = value.setScale(scale(type), RoundingMode.HALF_UP);
        if (type instanceof DecimalType decimal) {
            return rounded.precision() <= decimal.precision() ? rounded : ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
        }
        boolean fits = rounded.unscaledValue().bitLength() < Byte.SIZE << INTEGERS.indexOf(type);
        return fits ? Values.toExternal(rounded.longValue(), type) : integerOverflow;
    }

    private static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) number).longValue());
    }
}
