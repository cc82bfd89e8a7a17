package dev.troupe.shuffle;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded batches with every form of vector, and their rows as lists of values. */
final class RandomBatches {
    static final List<DataType> TYPES =
            List.of(Primitive.BIGINT, new DecimalType(38, 2), Primitive.DOUBLE, Primitive.STRING);

    private final Random random;
    private Dictionary dictionary;

    RandomBatches(long seed) {
        random = new Random(seed);
        dictionary = dictionary();
    }

    Batch next(int rows) {
        long base = random.nextLong();
        int shift = List.of(0, 1, 31, 32, 47, 48, 55, 56, 63).get(random.nextInt(9));
        int digits = random.nextBoolean() ? 40 : 120;
        return Batch.of(
                rows,
                List.of(
                        column(0, rows, () -> base + (random.nextLong() >>> shift)),
                        column(
                                1,
                                rows,
                                () -> new BigDecimal(
                                        new BigInteger(digits, random).subtract(BigInteger.TWO.pow(digits - 1)), 2)),
                        column(2, rows, () -> random.nextInt(9) == 0 ? -0.0 : random.nextGaussian()),
                        random.nextInt(4) == 0 ? column(3, rows, this::text) : coded(rows)));
    }

    static List<List<Object>> rows(Batch batch, List<DataType> types) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(column -> Values.get(batch.column(column), row, types.get(column)))
                        .toList())
                .toList();
    }

    private Vector column(int index, int rows, Supplier<Object> values) {
        VectorBuilder builder = VectorBuilder.unreserved(TYPES.get(index));
        boolean nullable = random.nextBoolean();
        for (int i = 0; i < rows; i++) {
            builder.appendValue(nullable && random.nextInt(4) == 0 ? null : values.get());
        }
        return builder.vector();
    }

    private Vector coded(int rows) {
        if (random.nextBoolean()) {
            dictionary = dictionary();
        }
        int[] ids = random.ints(rows, 0, dictionary.size()).toArray();
        return new DictionaryVector(dictionary, ids, column(0, rows, () -> 0L).nulls());
    }

    private Dictionary dictionary() {
        int size = 1 + random.nextInt(random.nextInt(8) == 0 ? 700 : 6);
        VectorBuilder entries = VectorBuilder.unreserved(Primitive.STRING);
        Stream.generate(this::text).limit(size).forEach(entries::appendValue);
        return new Dictionary((BytesVector) entries.vector(), size);
    }

    private Bytes text() {
        return Bytes.of(Integer.toString(random.nextInt()).repeat(random.nextInt(random.nextInt(50) == 0 ? 60 : 3)));
    }
}
