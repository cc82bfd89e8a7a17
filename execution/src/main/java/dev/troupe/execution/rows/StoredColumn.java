package dev.troupe.execution.rows;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Progress;
import dev.troupe.execution.pipeline.Stepper;
import dev.troupe.types.DataType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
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

    /** Half of what one array holds. */
    private static final long ROOMY_TEXT_BYTES = 1 << 30;

    private final DataType type;
    private final Reservation memory;
    private final Deque<Piece> pieces = new ArrayDeque<>();
    /** With the average size of an entry. */
    private final Map<Dictionary, Long> dictionaries = new LinkedHashMap<>();

    private long pieceBytes;

    /** What the pieces would take without their dictionaries. */
    private long flatBytes;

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
        if (builder instanceof BytesBuilder strings) {
            strings.ensureLength(BytesBuilder.length(vector, size));
        }
        builder.append(vector, size);
        return new Piece(builder.vector(), size, PIECE_OVERHEAD + builder.reservedBytes());
    }

    void add(Piece piece) {
        pieces.add(piece);
        pieceBytes += piece.bytes();
        if (piece.vector() instanceof DictionaryVector strings) {
            flatBytes += piece.size() * dictionaries.computeIfAbsent(strings.dictionary(), this::keep);
        } else {
            coded = false;
            flatBytes += piece.bytes();
        }
    }

    Vector removeFirst() {
        Piece piece = pieces.remove();
        memory.shrink(piece.bytes());
        return piece.vector();
    }

    long pieceBytes() {
        return pieceBytes;
    }

    /** About what {@link #whole} will take. */
    long wholeBytes(long rows) {
        return staysCoded(rows) ? rows * Integer.BYTES : flatBytes;
    }

    boolean isCrowded() {
        return flatBytes > ROOMY_TEXT_BYTES && (Lane.of(type) == Lane.BYTES || type.isNested());
    }

    /** Makes {@link #whole} out of the pieces, one in each step, and frees them as it goes. */
    Stepper assembler(int rows) {
        if (pieces.size() == 1) {
            whole = pieces.remove().vector();
            return () -> Progress.DONE;
        }
        if (staysCoded(rows)) {
            CodedBuilder builder = new CodedBuilder(dictionaries.keySet(), rows, memory);
            return drain(builder::append, builder::vector);
        }
        VectorBuilder builder = VectorBuilder.of(type, memory);
        builder.ensureCapacity(rows);
        if (builder instanceof BytesBuilder strings) {
            strings.ensureLength(
                    pieces.stream().mapToLong(StoredColumn::textLength).sum());
        }
        return drain(builder::append, builder::vector);
    }

    Vector whole() {
        return Objects.requireNonNull(whole);
    }

    private Stepper drain(ObjIntConsumer<Vector> append, Supplier<Vector> result) {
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

    private boolean staysCoded(long rows) {
        return coded && rows > 0 && entries <= Math.max(SMALL_DICTIONARY, rows / ROWS_PER_ENTRY);
    }

    /** Reserves a dictionary, and returns the average size of its entries. */
    private long keep(Dictionary dictionary) {
        long bytes = (long) BytesBuilder.BYTES_PER_ROW * dictionary.size()
                + BytesBuilder.length(dictionary.entries(), dictionary.size());
        entries += dictionary.size();
        memory.grow(PIECE_OVERHEAD + bytes);
        return Math.ceilDiv(bytes, dictionary.size());
    }

    private static long textLength(Piece piece) {
        return piece.vector() instanceof BytesVector strings && piece.size() > 0
                ? strings.ends()[piece.size() - 1]
                : BytesBuilder.length(piece.vector(), piece.size());
    }
}
