package dev.troupe.execution.rows;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Progress;
import dev.troupe.execution.pipeline.Worker;
import dev.troupe.types.DataType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One column of a {@link RowStore}. Strings that come in small dictionaries stay coded. */
final class StoredColumn {
    private static final int SMALL_DICTIONARY = 1 << 10;
    /** Merging an entry of a dictionary costs about as much as copying this many strings. */
    private static final int ROWS_PER_ENTRY = 8;
    /** The objects and array headers of a piece. */
    private static final long PIECE_OVERHEAD = 96;

    private final DataType type;
    private final Reservation memory;
    private final Deque<Piece> pieces = new ArrayDeque<>();
    private final Set<Dictionary> dictionaries = new LinkedHashSet<>();
    private long entries;
    private boolean coded = true;
    private @Nullable Vector whole;

    /** A copy of one batch's column, and the memory reserved for it. */
    record Piece(Vector vector, int size, long bytes) {}

    StoredColumn(DataType type, Reservation memory) {
        this.type = type;
        this.memory = memory;
    }

    /** Any thread may call this. */
    Piece copy(Vector vector, int size) {
        boolean keepsCodes = vector instanceof DictionaryVector strings
                && strings.dictionary().size() <= SMALL_DICTIONARY;
        long bytes = PIECE_OVERHEAD + (vector.nulls() == null ? 0 : size);
        if (keepsCodes) {
            bytes += (long) size * Integer.BYTES;
            memory.grow(bytes);
            return new Piece(Vectors.gather(vector, Vectors.identity(size), size, new Scratch()), size, bytes);
        }
        memory.grow(PIECE_OVERHEAD);
        VectorBuilder builder = VectorBuilder.of(type, memory);
        builder.append(vector, size);
        return new Piece(builder.vector(), size, PIECE_OVERHEAD + builder.reservedBytes());
    }

    void add(Piece piece) {
        pieces.add(piece);
        if (!(piece.vector() instanceof DictionaryVector strings)) {
            coded = false;
        } else if (dictionaries.add(strings.dictionary())) {
            entries += strings.dictionary().size();
            memory.grow(bytesOf(strings.dictionary()));
        }
    }

    /** Makes {@link #whole} out of the pieces, one in each step, and frees them as it goes. */
    Worker assembler(int rows) {
        if (pieces.size() == 1) {
            whole = pieces.remove().vector();
            return () -> Progress.DONE;
        }
        if (coded && rows > 0 && entries <= Math.max(SMALL_DICTIONARY, rows / ROWS_PER_ENTRY)) {
            CodedBuilder builder = new CodedBuilder(dictionaries, rows, memory);
            return drain(builder::append, builder::vector);
        }
        VectorBuilder builder = VectorBuilder.of(type, memory);
        builder.ensureCapacity(rows);
        return drain(builder::append, builder::vector);
    }

    Vector whole() {
        return Objects.requireNonNull(whole);
    }

    private Worker drain(ObjIntConsumer<Vector> append, Supplier<Vector> result) {
        return () -> {
            Piece piece = pieces.poll();
            if (piece == null) {
                whole = result.get();
                return Progress.DONE;
            }
            append.accept(piece.vector(), piece.size());
            memory.shrink(piece.bytes());
            return Progress.MORE;
        };
    }

    private static long bytesOf(Dictionary dictionary) {
        long bytes = 2L * Integer.BYTES * dictionary.size();
        for (int i = 0; i < dictionary.size(); i++) {
            bytes += dictionary.entries().ends()[i] - dictionary.entries().starts()[i];
        }
        return bytes;
    }
}
