package dev.troupe.columnar.block;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.block.BlockFormat.Kind;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.config.Setting;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Writes the {@link BlockFormat}. It belongs to one thread. */
public final class BlockEncoder {
    /** More than a column's kind, flag, entry count and the headers and padding of three runs of numbers. */
    private static final int COLUMN_HEADERS = 64;

    private final Scratch scratch = new Scratch();

    /** Encodes at least one row of {@link ColumnBuffer#view}s. */
    byte[] encode(List<Vector> columns, int rows) {
        long most = Integer.BYTES;
        for (Vector column : columns) {
            most += (long) COLUMN_HEADERS * vectors(column) + ColumnBuffer.bytes(column, rows);
        }
        if (most > Integer.MAX_VALUE / 2) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A batch of rows of more than 1 GiB cannot move to another node or to disk. Lower "
                            + Setting.BATCH_ROWS.key() + ".");
        }
        ByteBuffer out = ByteBuffer.wrap(scratch.bytes((int) most)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(rows);
        for (Vector column : columns) {
            write(column, rows, out);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static int vectors(Vector column) {
        if (column instanceof StructVector structs) {
            return 1 + structs.fields().stream().mapToInt(BlockEncoder::vectors).sum();
        }
        return column instanceof ArrayVector arrays ? 1 + vectors(arrays.elements()) : 1;
    }

    private void write(Vector column, int rows, ByteBuffer out) {
        switch (column) {
            case ArrayVector arrays -> {
                writeHeader(Kind.ARRAY, column, rows, out);
                writeLengths(arrays.starts(), arrays.ends(), rows, out);
                write(arrays.elements(), ColumnBuffer.total(arrays.ends(), rows), out);
            }
            case StructVector structs -> {
                writeHeader(Kind.STRUCT, column, rows, out);
                structs.fields().forEach(field -> write(field, rows, out));
            }
            case LongVector longs -> {
                writeHeader(Kind.LONG, column, rows, out);
                BlockFormat.writeNumbers(longs.values(), rows, out);
            }
            case WideVector wide -> {
                writeHeader(Kind.WIDE, column, rows, out);
                BlockFormat.writeNumbers(wide.highs(), rows, out);
                BlockFormat.writeNumbers(wide.lows(), rows, out);
            }
            case DoubleVector doubles -> {
                writeHeader(Kind.DOUBLE, column, rows, out);
                out.asDoubleBuffer().put(doubles.values(), 0, rows);
                BlockFormat.skip(out, (long) rows * Double.BYTES);
            }
            case BytesVector strings -> {
                writeHeader(Kind.BYTES, column, rows, out);
                writeStrings(strings, rows, out);
            }
            case DictionaryVector coded -> {
                writeHeader(Kind.DICTIONARY, column, rows, out);
                out.putInt(coded.dictionary().size());
                writeStrings(coded.dictionary().entries(), coded.dictionary().size(), out);
                int[] ids = coded.ids();
                long[] numbers = scratch.longs(rows);
                for (int i = 0; i < rows; i++) {
                    numbers[i] = ids[i];
                }
                BlockFormat.writeNumbers(numbers, rows, out);
            }
        }
    }

    private void writeHeader(Kind kind, Vector column, int rows, ByteBuffer out) {
        boolean[] nulls = column.nulls();
        out.put((byte) BlockFormat.KINDS.indexOf(kind)).put((byte) (nulls == null ? 0 : 1));
        if (nulls != null) {
            long[] flags = scratch.longs(rows);
            for (int i = 0; i < rows; i++) {
                flags[i] = nulls[i] ? 1 : 0;
            }
            BlockFormat.writeNumbers(flags, rows, out);
        }
    }

    private void writeStrings(BytesVector strings, int count, ByteBuffer out) {
        writeLengths(strings.starts(), strings.ends(), count, out);
        out.put(strings.data(), 0, ColumnBuffer.total(strings.ends(), count));
    }

    private void writeLengths(int[] starts, int[] ends, int count, ByteBuffer out) {
        long[] lengths = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            lengths[i] = (long) ends[i] - starts[i];
        }
        BlockFormat.writeNumbers(lengths, count, out);
    }
}
