package dev.troupe.columnar.vector;

/** Reads one row of a lane that comes in two forms: narrow or wide numbers, flat or dictionary strings. */
public final class Cells {
    private Cells() {}

    public static long low(Vector numbers, int row) {
        return numbers instanceof WideVector wide ? wide.lows()[row] : ((LongVector) numbers).values()[row];
    }

    public static long high(Vector numbers, int row) {
        return numbers instanceof WideVector wide ? wide.highs()[row] : ((LongVector) numbers).values()[row] >> 63;
    }

    /** The vector that holds the bytes. */
    public static BytesVector entries(Vector strings) {
        return strings instanceof DictionaryVector coded ? coded.dictionary().entries() : (BytesVector) strings;
    }

    /** Where a row is in {@link #entries}. */
    public static int entry(Vector strings, int row) {
        return strings instanceof DictionaryVector coded ? coded.ids()[row] : row;
    }
}
