package dev.troupe.columnar.vector;

/**
 * Spells values as bytes whose unsigned order is {@link CellOrder}, so that whatever sorts strings sorts nested values.
 * Each value starts with a tag. An array and a string end with a byte that is below anything they could go on with.
 * Tables that are bucketed by a nested column depend on this spelling, so it must never change.
 */
public final class OrderedBytes {
    private static final int END = 0;
    private static final int NULL = 1;
    private static final int BELOW_LONGS = 2;
    private static final int VALUE = 3;
    private static final int ABOVE_LONGS = 4;

    private final Scratch out;
    private byte[] bytes = {};
    private int written;

    private OrderedBytes(Scratch out) {
        this.out = out;
    }

    /** The spellings of the first {@code count} rows, under the same NULL flags. */
    public static BytesVector of(Vector values, int count, Scratch out) {
        OrderedBytes writer = new OrderedBytes(out);
        int[] starts = out.starts(count);
        int[] ends = out.ends(count);
        for (int row = 0; row < count; row++) {
            starts[row] = writer.written;
            writer.write(values, row);
            ends[row] = writer.written;
        }
        return new BytesVector(writer.bytes, starts, ends, values.nulls());
    }

    private void write(Vector values, int row) {
        if (values.isNull(row)) {
            put(NULL);
            return;
        }
        switch (values) {
            case LongVector _, WideVector _ -> writeNumber(Cells.high(values, row), Cells.low(values, row));
            case DoubleVector doubles -> {
                long bits = Double.doubleToLongBits(doubles.values()[row] + 0.0);
                writeNumber(bits >> 63, bits ^ ((bits >> 63) >>> 1));
            }
            case BytesVector _, DictionaryVector _ -> writeString(Cells.entries(values), Cells.entry(values, row));
            case ArrayVector arrays -> {
                put(VALUE);
                for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                    write(arrays.elements(), i);
                }
                put(END);
            }
            case StructVector structs -> {
                put(VALUE);
                for (int i = 0; i < structs.fields().size(); i++) {
                    write(structs.field(i), row);
                }
            }
        }
    }

    private void writeNumber(long high, long low) {
        if (high == low >> 63) {
            put(VALUE);
            putLong(low ^ Long.MIN_VALUE);
        } else {
            put(high < 0 ? BELOW_LONGS : ABOVE_LONGS);
            putLong(high);
            putLong(low);
        }
    }

    /** The bytes 0 and 1 become 1 0 and 1 1, which leaves 0 for the end. */
    private void writeString(BytesVector strings, int row) {
        put(VALUE);
        for (int i = strings.starts()[row]; i < strings.ends()[row]; i++) {
            byte next = strings.data()[i];
            if (next == 0 || next == 1) {
                put(1);
            }
            put(next);
        }
        put(END);
    }

    private void putLong(long value) {
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            put((int) (value >>> shift));
        }
    }

    private void put(int value) {
        if (written == bytes.length) {
            bytes = out.bytes(VectorBuilder.grown(written, written + 1L, "bytes"));
        }
        bytes[written++] = (byte) value;
    }
}
