package dev.troupe.storage.orc.column;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.store.ByteSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays and maps: a length for each value, and the elements end to end in one child column, or in two. */
final class RangeDecoder implements ValueDecoder {
    /** More elements than this are read in pieces, so that a wrong length ends in an error before it costs memory. */
    private static final int ELEMENTS_AT_ONCE = 1 << 17;

    private final Integers lengthStream;
    private final List<ColumnReader> parts;
    private final BoundColumn column;
    private final Reservation memory;
    private final ByteSource file;
    private final Scratch scratch = new Scratch();
    private @Nullable VectorBuilder pieces;
    private int total;

    RangeDecoder(Integers lengths, List<ColumnReader> parts, BoundColumn column, Reservation memory, ByteSource file) {
        this.lengthStream = lengths;
        this.parts = parts;
        this.column = column;
        this.memory = memory;
        this.file = file;
    }

    @Override
    public void seek(Positions positions) {
        lengthStream.seek(positions);
    }

    @Override
    public void load(int count) {
        lengthStream.load(count);
        long[] lengths = lengthStream.all();
        int[] starts = scratch.starts(count);
        int[] ends = scratch.ends(count);
        total = 0;
        for (int i = 0; i < count; i++) {
            if (lengths[i] < 0 || lengths[i] > Elements.MOST - total) {
                throw file.failure(
                        "it is corrupt, or has more than %d elements in one batch of `%s`"
                                .formatted(Elements.MOST, column.stored().name()),
                        null);
            }
            starts[i] = total;
            total += (int) lengths[i];
            ends[i] = total;
        }
        if (total <= ELEMENTS_AT_ONCE) {
            parts.forEach(part -> part.loadNext(total));
            return;
        }
        if (pieces == null) {
            pieces = VectorBuilder.of(Lane.elementOf(column.type()), memory);
        }
        pieces.clear();
        while (pieces.size() < total) {
            int piece = Math.min(ELEMENTS_AT_ONCE, total - pieces.size());
            parts.forEach(part -> part.loadNext(piece));
            pieces.append(loaded(piece), piece);
        }
    }

    @Override
    public Vector all(int count) {
        Vector elements = pieces != null && total > ELEMENTS_AT_ONCE ? pieces.vector() : loaded(total);
        return new ArrayVector(elements, scratch.starts(count), scratch.ends(count), null);
    }

    private Vector loaded(int count) {
        if (parts.size() == 1) {
            return parts.getFirst().all();
        }
        Vector keys = parts.getFirst().all();
        if (keys.nulls() != null && count > 0) {
            throw file.failure("a map in its column `" + column.stored().name() + "` has a NULL key", null);
        }
        return new StructVector(List.of(keys, parts.getLast().all()), null);
    }
}
