package dev.troupe.columnar.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded rows of values as {@link dev.troupe.Row} holds them, on which an expression is compared with an oracle. It
 * presents them in every form that a vector may take, with misleading payloads under the NULLs.
 */
public final class Sample {
    private static final int ROWS = 200;

    private final Random random;
    private final List<ColumnRef> columns = new ArrayList<>();
    private final List<Supplier<?>> generators = new ArrayList<>();

    public Sample(Random random) {
        this.random = random;
    }

    public ColumnRef column(DataType type, Supplier<?> generator) {
        columns.add(new ColumnRef(columns.size(), "c" + columns.size(), type));
        generators.add(generator);
        return columns.getLast();
    }

    /** Checks an expression that is NULL where a column is. The oracle returns an {@link ErrorCode} for an error. */
    public void checkStrict(Expression expression, Function<Object[], Object> oracle) {
        check(
                expression,
                row -> expression.columns().select(columns).stream().anyMatch(column -> row[column.id()] == null)
                        ? null
                        : oracle.apply(row));
    }

    public void check(Expression expression, Function<Object[], Object> oracle) {
        Evaluator evaluator = new Evaluator(List.of(expression), columns);
        Selector selector = expression.type() == Primitive.BOOLEAN ? new Selector(expression, columns) : null;
        for (int form = 0; form < 4; form++) {
            List<Object[]> rows = new ArrayList<>();
            List<Object> expected = new ArrayList<>();
            List<Object[]> failing = new ArrayList<>();
            for (int i = 0; i < ROWS; i++) {
                Object[] row = row(form % 2 == 1);
                Object value = oracle.apply(row);
                if (value instanceof ErrorCode) {
                    failing.add(row);
                } else {
                    rows.add(row);
                    expected.add(value);
                }
            }
            Batch batch = batch(rows, form >= 2);
            Vector result = evaluator.evaluate(batch).column(0);
            for (int i = 0; i < rows.size(); i++) {
                Object actual = Values.toExternal(Values.get(result, i, expression.type()), expression.type());
                if (!Objects.deepEquals(actual, expected.get(i))) {
                    assertThat(actual)
                            .as("%s for %s", ExpressionText.of(expression), Arrays.toString(rows.get(i)))
                            .isEqualTo(expected.get(i));
                }
            }
            if (selector != null) {
                int count = selector.select(batch);
                assertThat(Arrays.copyOf(selector.rows(), count))
                        .as(() -> ExpressionText.of(expression))
                        .isEqualTo(IntStream.range(0, rows.size())
                                .filter(i -> Objects.equals(expected.get(i), true))
                                .toArray());
            }
            if (!failing.isEmpty()) {
                rows.add(failing.getFirst());
                assertThat(expression.canFail())
                        .as(() -> ExpressionText.of(expression) + " can fail")
                        .isTrue();
                assertThatThrownBy(
                                () -> evaluator.evaluate(batch(rows, false)).column(0),
                                "%s for %s",
                                ExpressionText.of(expression),
                                Arrays.toString(rows.getLast()))
                        .isInstanceOfSatisfying(
                                TroupeException.class,
                                e -> assertThat(e.code()).isEqualTo(oracle.apply(rows.getLast())));
            }
        }
    }

    private Object[] row(boolean withNulls) {
        return generators.stream()
                .map(generator -> withNulls && random.nextInt(5) == 0 ? null : generator.get())
                .toArray();
    }

    /** With {@code encoded}, strings come in a dictionary that has an unused entry, and long decimals in 128 bits. */
    private Batch batch(List<Object[]> rows, boolean encoded) {
        int size = rows.size();
        List<Vector> vectors = new ArrayList<>();
        for (ColumnRef column : columns) {
            DataType type = column.type();
            boolean[] nulls = new boolean[size];
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                Object value = rows.get(i)[column.id()];
                nulls[i] = value == null;
                values.add(nulls[i] ? rubbish(type) : Values.fromExternal(value, type));
            }
            Vector vector = encoded && Lane.of(type) == Lane.BYTES ? dictionary(values, type) : flat(values, type);
            if (encoded && Lane.mayBeWide(type)) {
                vector = Vectors.wide(vector, size, new Scratch());
            }
            vectors.add(IntStream.range(0, size).anyMatch(i -> nulls[i]) ? vector.withNulls(nulls) : vector);
        }
        return Batch.of(size, vectors);
    }

    private Object rubbish(DataType type) {
        return switch (Lane.of(type)) {
            case LONG -> random.nextBoolean() ? 0 : random.nextLong();
            case DOUBLE -> random.nextBoolean() ? 0 : Double.NaN;
            case BYTES -> new Bytes(new byte[] {(byte) 0x80, '(', (byte) 0xF0});
            case NESTED -> throw new IllegalArgumentException("Samples are of flat types");
        };
    }

    private Vector dictionary(List<Object> values, DataType type) {
        List<Object> entries = Stream.concat(Stream.of(rubbish(type)), values.stream())
                .distinct()
                .toList();
        Dictionary dictionary = new Dictionary((BytesVector) flat(entries, type), entries.size());
        return new DictionaryVector(
                dictionary, values.stream().mapToInt(entries::indexOf).toArray(), null);
    }

    private static Vector flat(List<Object> values, DataType type) {
        VectorBuilder builder = VectorBuilder.unreserved(type);
        values.forEach(builder::appendValue);
        return builder.vector();
    }
}
