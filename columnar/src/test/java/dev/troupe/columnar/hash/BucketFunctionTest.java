package dev.troupe.columnar.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BucketFunctionTest {
    private static final DecimalType WIDE = new DecimalType(38, 0);

    /** Tables on disk depend on these numbers. They come from a separate program, written from docs/tables.md. */
    @Test
    void theHashNeverChanges() {
        assertThat(List.of(
                        bucket(Primitive.INT, 0L),
                        bucket(Primitive.INT, 1L),
                        bucket(Primitive.BIGINT, -1L),
                        bucket(Primitive.INT, null),
                        bucket(Primitive.DOUBLE, 1.5),
                        bucket(Primitive.STRING, Bytes.of("")),
                        bucket(Primitive.STRING, Bytes.of("troupe")),
                        bucket(Primitive.STRING, Bytes.of("a longer string, é")),
                        bucket(WIDE, BigDecimal.TEN.pow(30)),
                        bucket(
                                Vectors.constant(Primitive.INT, 7L, 1),
                                Vectors.constant(Primitive.STRING, Bytes.of("x"), 1))))
                .containsExactly(1052, 1782, 2235, 789, 2247, 1052, 2124, 1237, 2146, 3761);
    }

    @Test
    void equalValuesShareABucketWhateverTheirLane() {
        assertThat(bucket(new WideVector(new long[] {-1}, new long[] {-5}, null)))
                .isEqualTo(bucket(Primitive.TINYINT, -5L));
        assertThat(bucket(Primitive.DOUBLE, -0.0)).isEqualTo(bucket(Primitive.FLOAT, 0.0));
        assertThat(bucket(Primitive.DOUBLE, Double.longBitsToDouble(-1)))
                .isEqualTo(bucket(Primitive.DOUBLE, Double.NaN));
        Dictionary words = new Dictionary(
                Vectors.flat(Vectors.constant(Primitive.STRING, Bytes.of("troupe"), 1), 1, new Scratch()), 1);
        assertThat(bucket(new DictionaryVector(words, new int[1], null)))
                .isEqualTo(bucket(Primitive.STRING, Bytes.of("troupe")));
    }

    @Test
    void bucketsAreEvenAndNestWithinThoseOfADivisor() {
        List<Vector> keys = List.of(
                new LongVector(LongStream.range(0, 12_000).map(key -> key * 48).toArray(), null));
        int[] twelve = new BucketFunction().buckets(keys, 12_000, 12);
        int[] four = new BucketFunction().buckets(keys, 12_000, 4);
        int[] sizes = new int[12];
        for (int row = 0; row < 12_000; row++) {
            assertThat(four[row]).isEqualTo(twelve[row] % 4);
            sizes[twelve[row]]++;
        }
        assertThat(Arrays.stream(sizes)).allMatch(size -> size > 850 && size < 1150);
    }

    @Test
    void typesHashAlikeOnlyIfEqualValuesAreStoredAlike() {
        assertThat(BucketFunction.hashAlike(Primitive.INT, WIDE)).isTrue();
        assertThat(BucketFunction.hashAlike(new CharType(3, true), Primitive.STRING))
                .isTrue();
        assertThat(BucketFunction.hashAlike(new DecimalType(9, 2), new DecimalType(9, 3)))
                .isFalse();
        assertThat(BucketFunction.hashAlike(Primitive.INT, Primitive.DOUBLE)).isFalse();
        assertThat(BucketFunction.hashAlike(Primitive.DATE, Primitive.TIMESTAMP))
                .isFalse();
    }

    private static int bucket(DataType type, @Nullable Object value) {
        return bucket(Vectors.constant(type, value, 1));
    }

    private static int bucket(Vector... keys) {
        return new BucketFunction().buckets(List.of(keys), 1, 4096)[0];
    }
}
