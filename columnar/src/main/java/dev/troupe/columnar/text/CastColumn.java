package dev.troupe.columnar.text;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.function.cast.CastKernels;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.time.DatePattern;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the texts, and converts them all at once with the kernel of a cast. */
final class CastColumn implements TextColumn {
    private static final int LONGEST_SHOWN = 60;

    private final DataType type;
    private final TextStyle style;
    private final boolean strings;
    private final boolean localNumbers;
    private final Kernel cast;
    private final Scratch converted = new Scratch();
    private final Scratch flags = new Scratch();
    private final Scratch pruned = new Scratch();
    private byte[] data = new byte[64];
    private int[] starts = new int[8];
    private int[] ends = new int[8];
    private boolean[] nulls = new boolean[8];
    private boolean anyNull;
    private int size;
    private int used;

    CastColumn(DataType type, TextStyle style) {
        this.type = type;
        this.style = style;
        strings = Lane.of(type) == Lane.BYTES;
        localNumbers = type.isNumeric() && style.hasLocalNumbers();
        cast = strings || type == Primitive.VOID
                ? Kernel.IDENTITY
                : CastKernels.of(
                        new Cast(new ColumnRef(0, "text", Primitive.STRING), type, true, style.zone(), Origin.UNKNOWN));
    }

    @Override
    public void add(char[] text, int from, int to) {
        if (!strings && TextColumn.isBlank(text, from, to)) {
            addNull();
            return;
        }
        byte[] target = room(to - from);
        int at = used - from;
        int seen = 0;
        for (int i = from; i < to; i++) {
            seen |= text[i];
            target[at + i] = (byte) text[i];
        }
        if (seen < 0x80) {
            end(to - from, false);
        } else {
            add(new String(text, from, to - from).getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void add(byte[] value) {
        System.arraycopy(value, 0, room(value.length), used, value.length);
        end(value.length, false);
    }

    @Override
    public void addNull() {
        anyNull = true;
        end(0, true);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void truncate(int count) {
        size = count;
        used = count == 0 ? 0 : ends[count - 1];
        anyNull &= count > 0;
    }

    @Override
    public Vector convert() {
        if (type instanceof CharType limited) {
            return fitted(limited);
        } else if (type == Primitive.VOID) {
            return Vectors.constant(type, null, size);
        } else if (style.hasPattern(type)) {
            return byPattern();
        }
        boolean temporal = type == Primitive.DATE || type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ;
        BytesVector texts = localNumbers
                ? plainNumbers()
                : new BytesVector(
                        data,
                        starts,
                        ends,
                        temporal
                                ? nullsAndNonDates()
                                : Lane.of(type) == Lane.DOUBLE ? nullsAndUnits() : anyNull ? nulls : null);
        return cast.apply(new Vector[] {texts}, texts.nulls(), size, converted);
    }

    @Override
    public int nextInvalid(Vector values, int from) {
        boolean[] after = values.nulls();
        if (after == null || from >= size) {
            return -1;
        }
        int distance = Arrays.mismatch(nulls, from, size, after, from, size);
        return distance < 0 ? -1 : from + distance;
    }

    @Override
    public String complaint(int index) {
        String text = text(index);
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        if (type instanceof CharType) {
            return "'%s' is too long for %s".formatted(shown, type.sql());
        }
        String advice = switch (type) {
            case Primitive.DATE -> ". The option dateFormat says how dates are written";
            case Primitive.TIMESTAMP -> ". The option timestampFormat says how timestamps are written";
            case Primitive.TIMESTAMP_NTZ -> ". The option timestampNTZFormat says how timestamps are written";
            case DataType _
            when type.isNumeric() && text.contains(",") -> ". The option locale says what a comma in a number means";
            case DataType _ -> "";
        };
        return "'%s' is not a valid %s%s".formatted(shown, type.sql(), advice);
    }

    private String text(int index) {
        return new String(data, starts[index], ends[index] - starts[index], StandardCharsets.UTF_8);
    }

    /** A cast would take 5d and 70F for numbers, as Java's literals are. */
    private boolean @Nullable [] nullsAndUnits() {
        boolean[] refused = flags.nulls(size);
        boolean any = anyNull;
        for (int i = 0; i < size; i++) {
            int last = ends[i] - 1;
            while (last > starts[i] && data[last] == ' ') {
                last--;
            }
            // Unlike "inf", these have no letter before the last.
            refused[i] = nulls[i] || (last > starts[i] && data[last] > '9' && data[last - 1] <= '9');
            any |= refused[i];
        }
        return any ? refused : null;
    }

    /**
     * A cast would take a spreadsheet's day number, such as 45292, for a year, 12:30 for a time of today, and a date that any
     * words follow for that date.
     */
    private boolean[] nullsAndNonDates() {
        boolean[] refused = flags.nulls(size);
        for (int i = 0; i < size; i++) {
            int at = starts[i] + 1;
            while (at < ends[i] && data[at] != '-' && data[at] != ':') {
                at++;
            }
            refused[i] = at >= ends[i] || data[at] == ':' || (type == Primitive.DATE && !endsAsDate(at, ends[i]));
        }
        return refused;
    }

    /** Whether nothing but a time of day follows the date whose first dash is at {@code from}. */
    private boolean endsAsDate(int from, int to) {
        int at = from;
        while (at < to && (data[at] == '-' || Character.isDigit(data[at]))) {
            at++;
        }
        while (at < to && (data[at] == 'T' || (data[at] >= 0 && data[at] <= ' '))) {
            at++;
        }
        int hour = at;
        while (at < to && Character.isDigit(data[at])) {
            at++;
        }
        return hour == to || (at > hour && at < to && data[at] == ':');
    }

    private Vector byPattern() {
        long[] values = converted.longs(size);
        boolean[] missing = flags.nulls(size);
        ToLongFunction<Text> reader = style.newReader(type);
        Text text = new Text();
        for (int i = 0; i < size; i++) {
            long value = nulls[i] ? DatePattern.NO_MATCH : reader.applyAsLong(text.over(data, starts[i], ends[i]));
            missing[i] = value == DatePattern.NO_MATCH;
            values[i] = missing[i] ? 0 : value;
        }
        return new LongVector(values, missing);
    }

    private BytesVector plainNumbers() {
        VectorBuilder plain = VectorBuilder.unreserved(Primitive.STRING);
        for (int i = 0; i < size; i++) {
            String number = nulls[i] ? null : style.plainNumber(text(i).strip());
            plain.appendValue(number == null ? null : Bytes.of(number));
        }
        return (BytesVector) plain.vector();
    }

    /** Strings of at most the type's length, beyond which only spaces may lie, and padded to it for {@code CHAR}. */
    private Vector fitted(CharType limited) {
        boolean[] missing = flags.nulls(size);
        int[] from = pruned.starts(size);
        int[] to = pruned.ends(size);
        byte[] out = pruned.bytes(0);
        int written = 0;
        for (int i = 0; i < size; i++) {
            int characters = 0;
            for (int at = starts[i]; at < ends[i]; at++) {
                characters += (data[at] & 0xC0) == 0x80 ? 0 : 1;
            }
            int end = ends[i];
            for (; characters > limited.length() && data[end - 1] == ' '; characters--) {
                end--;
            }
            missing[i] = nulls[i] || characters > limited.length();
            int length = missing[i] ? 0 : end - starts[i];
            int padding = missing[i] || limited.varying() ? 0 : limited.length() - characters;
            out = pruned.bytes(Math.addExact(written + length, padding));
            System.arraycopy(data, starts[i], out, written, length);
            from[i] = written;
            written += length + padding;
            Arrays.fill(out, written - padding, written, (byte) ' ');
            to[i] = written;
        }
        return new BytesVector(out, from, to, missing);
    }

    private byte[] room(int length) {
        if (length > data.length - used) {
            data = Arrays.copyOf(data, Math.max(used + length, 2 * data.length));
        }
        return data;
    }

    private void end(int length, boolean isNull) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
            nulls = Arrays.copyOf(nulls, 2 * size);
        }
        starts[size] = used;
        used += length;
        ends[size] = used;
        nulls[size++] = isNull;
    }
}
