package dev.troupe.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecTest {
    sealed interface Tree {}

    enum Colour implements Tree {
        RED,
        GREEN {}
    }

    record Branch(List<Tree> children) implements Tree {}

    record Leaf(Object value, Origin origin) implements Tree {}

    @SuppressWarnings("ArrayRecordComponent")
    record Numbers(byte[] bytes) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Numbers numbers && Arrays.equals(bytes, numbers.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }

    record Opaque(Thread thread) {}

    private final Codec codec = new Codec(List.of(Tree.class), List.of());

    @Test
    void valuesOfEveryKindComeBackEqual() {
        List<Object> values = List.of(
                Long.MIN_VALUE,
                (short) 3,
                -0.0,
                Float.NaN,
                "",
                "naïve 😀",
                new BigDecimal("-12345678901234567890123456.780"),
                new BigDecimal("0.00"),
                LocalDate.of(-44, 3, 15),
                LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000),
                Instant.ofEpochSecond(-1, 1000),
                Period.of(-1, -2, 0),
                Duration.ofNanos(-1000),
                ZoneId.of("Asia/Kolkata"),
                ZoneOffset.ofHours(-3),
                Colour.GREEN,
                List.of(),
                List.of(1, 2, 3).subList(1, 2),
                Stream.of(1, null).toList(),
                Arrays.asList("a", null),
                Collections.nCopies(2, 7L),
                Set.of(1, 2, 3),
                EnumSet.allOf(Colour.class),
                Map.of("k", List.of(Map.of())),
                Collections.singletonMap("k", null),
                new TreeMap<>(Map.of(1, 2)));

        for (Object value : values) {
            assertThat(roundTrip(new Leaf(value, Origin.UNKNOWN))).isEqualTo(new Leaf(value, Origin.UNKNOWN));
        }
    }

    @Test
    void theTextOfAStatementIsWrittenOnce() {
        String sql = "x".repeat(10_000);
        Branch tree = new Branch(IntStream.range(0, 100)
                .<Tree>mapToObj(i -> new Leaf(null, new Origin.SqlText(sql, i, i + 1)))
                .toList());

        assertThat(codec.encode(tree)).hasSizeLessThan(12_000);
        Origin last = ((Leaf) ((Branch) roundTrip(tree)).children().getLast()).origin();
        assertThat(last.describe()).isEqualTo(new Origin.SqlText(sql, 99, 100).describe());
    }

    @Test
    void aFailureKeepsItsCodeAndPlace() {
        TroupeException failure =
                new TroupeException(ErrorCode.DIVIDE_BY_ZERO, "No.", new Origin.SqlText("SELECT 1/0", 7, 10));

        assertThat(codec.decode(codec.encode(failure), TroupeException.class)).hasMessage(failure.getMessage());
    }

    @Test
    void tooDeepATreeIsRefusedAndTheCodecStaysUsable() {
        assertThat(codec.encode(nested(500))).isEqualTo(codec.encode(roundTrip(nested(500))));
        assertThatThrownBy(() -> codec.encode(nested(Codec.MAX_DEPTH))).hasMessageContaining("LIMIT_EXCEEDED");
        assertThat(roundTrip(Colour.RED)).isEqualTo(Colour.RED);
    }

    @Test
    void onlyClassesThatTheRootsLeadToPass() {
        assertThatThrownBy(() -> codec.encode(new Leaf(new BitSet(), Origin.UNKNOWN)))
                .hasMessageContaining("not registered");
        assertThatThrownBy(() -> new Codec(List.of(Opaque.class), List.of()))
                .hasMessageContainingAll("Opaque", "java.lang.Thread");
    }

    @Test
    void anArrayLongerThanItsMessageIsNotAllocated() {
        Codec arrays = new Codec(List.of(Numbers.class), List.of());
        byte[] whole = arrays.encode(new Numbers(new byte[1 << 20]));

        assertThat(arrays.decode(whole, Numbers.class)).isEqualTo(new Numbers(new byte[1 << 20]));
        assertThatThrownBy(() -> arrays.decode(Arrays.copyOf(whole, 16), Numbers.class))
                .hasStackTraceContaining("1048576");
    }

    @Test
    void theFingerprintFollowsTheTypesAndNotTheirOrder() {
        String both = new Codec(List.of(Tree.class, Numbers.class), List.of()).fingerprint();

        assertThat(new Codec(List.of(Numbers.class, Tree.class), List.of()).fingerprint())
                .isEqualTo(both);
        assertThat(codec.fingerprint()).isNotEqualTo(both);
    }

    private Tree roundTrip(Tree tree) {
        return codec.decode(codec.encode(tree), Tree.class);
    }

    private static Tree nested(int depth) {
        Tree tree = Colour.RED;
        for (int i = 0; i < depth; i++) {
            tree = new Branch(List.of(tree));
        }
        return tree;
    }
}
