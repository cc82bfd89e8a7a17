package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;

/**
 * Gathers the texts of a batch's values of one flat type, and converts them as a cast would. Blank text is NULL unless the
 * type is a string. It belongs to one thread.
 */
public sealed interface TextColumn permits CastColumn, PlainColumn {
    static TextColumn of(DataType type, TextStyle style) {
        return PlainColumn.suits(type, style) ? new PlainColumn(type, style) : new CastColumn(type, style);
    }

    /** Adds the characters from {@code from} up to {@code to}. */
    void add(char[] text, int from, int to);

    /** Adds UTF-8 that is not blank, or any bytes of a string or a binary value. */
    void add(byte[] value);

    void addNull();

    int size();

    /** Forgets all values but the first {@code count}. */
    void truncate(int count);

    /** The values, valid until the column changes. A text that is no value of the type gives NULL. */
    Vector convert();

    /** The first of the values from {@code from} on that {@link #convert} made NULL for being invalid, or -1. */
    int nextInvalid(Vector values, int from);

    /** Why a value is invalid, and what might be done about it. */
    String complaint(int index);

    /** Whether a range holds nothing but spaces and control characters. */
    static boolean isBlank(char[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] <= ' ') {
            at++;
        }
        return at == to;
    }
}
