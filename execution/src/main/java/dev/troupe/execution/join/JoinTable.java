package dev.troupe.execution.join;

import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.filter.Bitmap;
import dev.troupe.execution.filter.Bounds;
import dev.troupe.execution.filter.Members;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A build side with its index. Threads share it, and it never changes. */
record JoinTable(
        BuildSide side,
        KeyCoding coding,
        ChainIndex index,
        @Nullable RangeIndex ranges) {
    /** What codes, an index and marks take as a rule. */
    static final int BYTES_PER_ROW = 32;

    /** The same with what a range index may take. */
    static int bytesPerRow(JoinShape shape) {
        return BYTES_PER_ROW + (Inequality.toSearchBy(shape).isEmpty() ? 0 : RangeIndex.BYTES_PER_ROW);
    }

    /** Indexes {@code side} for about {@code probeRows} lookups, and goes on with the table. */
    static Job build(
            JoinShape shape, BuildSide side, double probeRows, Context context, Function<JoinTable, Job> next) {
        KeyCoding coding = KeyCoding.of(side.keys());
        Function<ChainIndex, Job> done =
                index -> RangeIndexer.build(shape, new JoinTable(side, coding, index, null), context, next);
        int rows = side.size();
        boolean chained = !shape.needsOnlyKeys();
        if (rows == 0 || side.keys().isEmpty()) {
            return done.apply(new CrossIndex(rows, context));
        }
        Vector[] keys = side.keys().stream().map(BuildSide.Key::values).toArray(Vector[]::new);
        Function<LongVector, Job> index = codes -> {
            if (coding instanceof KeyCoding.Hashed) {
                return TaggedIndex.build(codes, keys, rows, chained, context, done);
            }
            Bounds known =
                    coding instanceof KeyCoding.Plain ? side.keys().getFirst().bounds() : null;
            Bounds bounds = known == null ? Bounds.of(codes, rows) : known;
            return Bitmap.pays(bounds, rows, probeRows)
                    ? DenseIndex.build(codes, bounds, rows, chained, context, done)
                    : TaggedIndex.build(codes, null, rows, chained, context, done);
        };
        return coding instanceof KeyCoding.Plain
                ? index.apply((LongVector) keys[0])
                : encodeAll(coding, side, keys, context, index);
    }

    JoinTable with(RangeIndex rangeIndex) {
        return new JoinTable(side, coding, index, rangeIndex);
    }

    /** Looks up a run of the build rows themselves, which it counts from the start of the run. */
    Pairs findOwnRows(int from, int count) {
        Lookup lookup = new Lookup(side.keys().size());
        lookup.set(count, i -> Vectors.slice(side.keys().get(i).values(), from, count, new Scratch()), coding);
        Pairs found = new Pairs();
        found.reset(count);
        index.find(lookup, found);
        return found;
    }

    /** The set of the values of the only key, if the index has it. */
    @Nullable
    Members exactKeys() {
        return coding instanceof KeyCoding.Plain && index instanceof DenseIndex dense ? dense.members() : null;
    }

    private static Job encodeAll(
            KeyCoding coding, BuildSide side, Vector[] keys, Context context, Function<LongVector, Job> next) {
        int rows = side.size();
        boolean anyNull = side.keys().stream().anyMatch(BuildSide.Key::hasNull);
        LongVector codes = new LongVector(context.newLongs(rows), anyNull ? context.newFlags(rows) : null);
        return Job.overRows(rows, context.threadsFor(rows), (from, to) -> encode(coding, keys, from, to - from, codes))
                .then(() -> next.apply(codes));
    }

    private static void encode(KeyCoding coding, Vector[] keys, int from, int count, LongVector target) {
        Vector[] slices = new Vector[keys.length];
        Arrays.setAll(slices, i -> Vectors.slice(keys[i], from, count, new Scratch()));
        LongVector codes = coding.encode(slices, count, new Scratch(), new RowHasher());
        System.arraycopy(codes.values(), 0, target.values(), from, count);
        if (codes.nulls() != null) {
            System.arraycopy(codes.nulls(), 0, Objects.requireNonNull(target.nulls()), from, count);
        }
    }
}
