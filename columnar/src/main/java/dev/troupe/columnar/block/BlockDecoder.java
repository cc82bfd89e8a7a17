package dev.troupe.columnar.block;

import static dev.troupe.columnar.block.BlockFormat.KINDS;
import static dev.troupe.columnar.block.BlockFormat.damaged;

import dev.troupe.columnar.block.BlockFormat.Kind;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.StructType;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the {@link BlockFormat}, and checks all that operators rely on: lanes, ranges and ids. It belongs to one thread. */
public final class BlockDecoder {
    /** More than a block can hold before it is packed. */
    private static final int MOST_ELEMENTS = 1 << 27;

    private final List<DataType> types;
    private final int maxRows;
    private final List<Scratch> scratches;
    private final Scratch numbers = new Scratch();

    public BlockDecoder(List<DataType> types, int maxRows) {
        this.types = types;
        this.maxRows = maxRows;
        scratches = Stream.generate(Scratch::new).limit(types.size()).toList();
    }

    /** A batch that is valid until the next call. Its strings stay in {@code block}. */
    public Batch decode(byte[] block) {
        ByteBuffer in = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        try {
            int rows = readCount(in, maxRows, "rows");
            List<Vector> columns = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                columns.add(read(in, types.get(i), rows, scratches.get(i)));
            }
            if (in.hasRemaining()) {
                throw damaged("bytes after its last column");
            }
            return Batch.of(rows, columns);
        } catch (BufferUnderflowException _) {
            throw damaged("too few bytes");
        }
    }

    private Vector read(ByteBuffer in, DataType type, int rows, Scratch out) {
        int kind = in.get();
        if (kind < 0 || kind >= KINDS.size() || !suits(KINDS.get(kind), type)) {
            throw damaged("a column of kind " + kind + " for the type " + type.sql());
        }
        boolean[] nulls = in.get() == 0 ? null : readNulls(in, rows, out);
        return switch (KINDS.get(kind)) {
            case LONG -> new LongVector(BlockFormat.readNumbers(in, rows, out.longs(rows)), nulls);
            case WIDE ->
                new WideVector(
                        BlockFormat.readNumbers(in, rows, out.highs(rows)),
                        BlockFormat.readNumbers(in, rows, out.longs(rows)),
                        nulls);
            case ARRAY -> readArrays(in, Lane.elementOf(type), rows, out).withNulls(nulls);
            case STRUCT -> {
                List<Vector> fields = new ArrayList<>();
                for (DataType field : type.children()) {
                    fields.add(read(in, field, rows, out.child(fields.size())));
                }
                yield new StructVector(fields, nulls);
            }
            case DOUBLE -> {
                double[] values = out.doubles(rows);
                in.asDoubleBuffer().get(values, 0, rows);
                BlockFormat.skip(in, (long) rows * Double.BYTES);
                yield new DoubleVector(values, nulls);
            }
            case BYTES -> readStrings(in, rows, out).withNulls(nulls);
            case DICTIONARY -> {
                int entries = readCount(in, rows, "dictionary entries");
                // A dictionary outlives its batch, so it shares no array with the block or the next batch.
                VectorBuilder copy = VectorBuilder.unreserved(type);
                copy.append(readStrings(in, entries, out), entries);
                Dictionary dictionary = new Dictionary((BytesVector) copy.vector(), entries);
                yield new DictionaryVector(dictionary, readIds(in, rows, entries, out), nulls);
            }
        };
    }

    private static boolean suits(Kind kind, DataType type) {
        return switch (kind) {
            case LONG -> Lane.of(type) == Lane.LONG;
            case WIDE -> Lane.mayBeWide(type);
            case ARRAY -> type instanceof ArrayType || type instanceof MapType;
            case STRUCT -> type instanceof StructType;
            case DOUBLE -> Lane.of(type) == Lane.DOUBLE;
            case BYTES, DICTIONARY -> Lane.of(type) == Lane.BYTES;
        };
    }

    private static int readCount(ByteBuffer in, int most, String what) {
        int count = in.getInt();
        if (count < 1 || count > most) {
            throw damaged(count + " " + what);
        }
        return count;
    }

    private boolean[] readNulls(ByteBuffer in, int rows, Scratch out) {
        long[] flags = BlockFormat.readNumbers(in, rows, numbers.longs(rows));
        boolean[] nulls = out.nulls(rows);
        for (int i = 0; i < rows; i++) {
            nulls[i] = flags[i] != 0;
        }
        return nulls;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps the whole block.
    private BytesVector readStrings(ByteBuffer in, int count, Scratch out) {
        long[] lengths = BlockFormat.readNumbers(in, count, numbers.longs(count));
        int[] starts = out.starts(count);
        int[] ends = out.ends(count);
        int at = in.position();
        int limit = in.limit();
        for (int i = 0; i < count; i++) {
            if (lengths[i] < 0 || lengths[i] > limit - at) {
                throw damaged("a string of " + lengths[i] + " bytes");
            }
            starts[i] = at;
            at += (int) lengths[i];
            ends[i] = at;
        }
        in.position(at);
        return new BytesVector(in.array(), starts, ends, null);
    }

    private ArrayVector readArrays(ByteBuffer in, DataType element, int count, Scratch out) {
        long[] lengths = BlockFormat.readNumbers(in, count, numbers.longs(count));
        int[] starts = out.starts(count);
        int[] ends = out.ends(count);
        int total = 0;
        for (int i = 0; i < count; i++) {
            if (lengths[i] < 0 || lengths[i] > MOST_ELEMENTS - total) {
                throw damaged("an array of " + lengths[i] + " elements");
            }
            starts[i] = total;
            total += (int) lengths[i];
            ends[i] = total;
        }
        return new ArrayVector(read(in, element, total, out.child(0)), starts, ends, null);
    }

    private int[] readIds(ByteBuffer in, int rows, int entries, Scratch out) {
        long[] values = BlockFormat.readNumbers(in, rows, numbers.longs(rows));
        int[] ids = out.ids(rows);
        for (int i = 0; i < rows; i++) {
            if (values[i] < 0 || values[i] >= entries) {
                throw damaged("the id " + values[i] + " in a dictionary of " + entries);
            }
            ids[i] = (int) values[i];
        }
        return ids;
    }
}
