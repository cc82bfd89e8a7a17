package dev.troupe.columnar.function.kernel;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Cells;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RowFunction}'s view of one row: arguments by position, and the result. Setting a result checks it against
 * the result's type. Objects that it returns are reused for the next row.
 */
public final class Cursor {
    int row;

    private final Expression site;
    private final DataType type;
    private final Operand[] operands;
    private final VectorBuilder nested;
    private final Text element = new Text();
    private final long smallest;
    private final long largest;
    private Scratch out = new Scratch();
    private int count;
    private boolean @Nullable [] nulls;
    private boolean ownsNulls;
    private long[] longs = {};
    private long @Nullable [] highs;
    private double[] doubles = {};
    private int[] starts = {};
    private int[] ends = {};
    private byte[] bytes = {};
    private int written;
    private int ended;
    private boolean sliced;

    Cursor(Expression site) {
        this.site = site;
        type = site.type();
        operands =
                site.children().stream().map(child -> new Operand(child.type())).toArray(Operand[]::new);
        nested = VectorBuilder.unreserved(type);
        largest = Limits.largest(type);
        smallest = Limits.smallest(type);
    }

    public int arguments() {
        return operands.length;
    }

    public boolean isNull(int argument) {
        return operands[argument].vector.isNull(row);
    }

    /** An argument of the long lane, but for a decimal that may be wide. */
    public long integer(int argument) {
        return operands[argument].longs[row];
    }

    public double real(int argument) {
        return operands[argument].doubles[row];
    }

    /** The unscaled value of a decimal or an integer, which the caller may change. */
    public Int128 unscaled(int argument) {
        Operand operand = operands[argument];
        long low = operand.longs[row];
        return operand.number.set(operand.highs == null ? low >> 63 : operand.highs[row], low);
    }

    /** A decimal or an integer as a new object, for slow paths. */
    public BigDecimal decimal(int argument) {
        return unscaled(argument).toBigDecimal(Limits.scale(operands[argument].type));
    }

    public Text text(int argument) {
        Operand operand = operands[argument];
        operand.text.start = operand.starts[row];
        operand.text.end = operand.ends[row];
        return operand.text;
    }

    /** The row's number in the batch, for reading {@link #vector}s. */
    public int index() {
        return row;
    }

    /** An argument's whole vector, which is how arrays, maps and structs are read. */
    public Vector vector(int argument) {
        return operands[argument].vector;
    }

    /** An element of arrays of text. */
    public Text element(ArrayVector texts, int position) {
        BytesVector entries = Cells.entries(texts.elements());
        int entry = Cells.entry(texts.elements(), position);
        element.data = entries.data();
        element.start = entries.starts()[entry];
        element.end = entries.ends()[entry];
        return element;
    }

    /** Any argument as a new object in the form that {@link Values} describes, for slow paths. */
    public @Nullable Object value(int argument) {
        return Values.get(operands[argument].vector, row, operands[argument].type);
    }

    /** Where a nested result goes: the caller appends one row to it. */
    public VectorBuilder builder() {
        return builderAt(row);
    }

    private VectorBuilder builderAt(int next) {
        while (nested.size() < next) {
            nested.appendNull();
        }
        return nested;
    }

    public void set(boolean value) {
        longs[row] = value ? 1 : 0;
    }

    /** Sets a result of the long lane; for a decimal, its unscaled value. */
    public void set(long value) {
        longs[row] = value;
        if (highs != null) {
            highs[row] = value >> 63;
        } else if (value < smallest || value > largest) {
            overflow();
        }
    }

    public void set(Int128 unscaled) {
        if (unscaled.fitsLong()) {
            set(unscaled.low());
        } else if (highs != null && unscaled.hasAtMostDigits(((DecimalType) type).precision())) {
            highs[row] = unscaled.high();
            longs[row] = unscaled.low();
        } else {
            overflow();
        }
    }

    /** Sets a decimal or an integer, rounded half up to the result's scale. */
    public void set(BigDecimal value) {
        // The digits are counted first, since rounding 1e999999999 or its inverse would write them all out.
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -DecimalType.MAX_PRECISION) {
            set(0L);
        } else if (wholeDigits > DecimalType.MAX_PRECISION) {
            overflow();
        } else {
            BigInteger unscaled =
                    value.setScale(Limits.scale(type), RoundingMode.HALF_UP).unscaledValue();
            if (unscaled.bitLength() < 2 * Long.SIZE) {
                set(new Int128().set(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue()));
            } else {
                overflow();
            }
        }
    }

    public void setReal(double value) {
        doubles[row] = type == Primitive.FLOAT ? (float) value : value;
    }

    public void set(String value) {
        append(value).end();
    }

    public void setOrNull(@Nullable String value) {
        if (value == null) {
            setNull();
        } else {
            set(value);
        }
    }

    public void set(byte[] value) {
        append(value, 0, value.length).end();
    }

    /** Makes a range of the first argument's bytes the result. A function does so for all rows or for none. */
    public void slice(int start, int end) {
        starts[row] = start;
        ends[row] = end;
        sliced = true;
    }

    /** Adds to a string result, which {@link #end} completes. */
    public Cursor append(byte[] data, int start, int end) {
        int at = extend(end - start);
        System.arraycopy(data, start, bytes, at, end - start);
        return this;
    }

    public Cursor append(Text text) {
        return append(text.data, text.start, text.end);
    }

    public Cursor append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return append(encoded, 0, encoded.length);
    }

    public Cursor appendCodePoint(int character) {
        if (character > Byte.MAX_VALUE) {
            return append(Character.toString(character));
        }
        int at = extend(1);
        bytes[at] = (byte) character;
        return this;
    }

    /** Adds the last so many digits of a number, whatever its sign. */
    public Cursor appendDigits(long value, int length) {
        int start = extend(length);
        long rest = value;
        for (int at = start + length - 1; at >= start; at--) {
            bytes[at] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
        return this;
    }

    /** Adds {@code length} bytes to a string result, and returns where in {@link #buffer} to write them. */
    public int extend(long length) {
        if (length > bytes.length - written) {
            bytes = out.bytes(Limits.checkedTextBytes(written + length, site));
        }
        written += (int) length;
        return written - (int) length;
    }

    public byte[] buffer() {
        return bytes;
    }

    public void end() {
        starts[row] = ended;
        ends[row] = written;
        ended = written;
    }

    public void setNull() {
        if (nulls == null || !ownsNulls) {
            nulls = Flags.copy(nulls, count, out);
            ownsNulls = true;
        }
        nulls[row] = true;
    }

    /** Rejects the row because its result does not fit the result's type. */
    public void overflow() {
        reject(Failures.overflowCode(site), "is out of range for " + type.sql());
    }

    /**
     * Raises an error that names this row's values, or under {@code TRY_CAST} or a {@code try_} function gives NULL.
     *
     * @param complaint what follows the expression in the message, such as "divides by zero"
     */
    public void reject(ErrorCode code, String complaint) {
        if ((site instanceof Cast cast && cast.lenient()) || (site instanceof Call call && call.isLenient())) {
            setNull();
            return;
        }
        List<Expression> values = Arrays.stream(operands)
                .<Expression>map(operand -> new Literal(Values.get(operand.vector, row, operand.type), operand.type))
                .toList();
        throw Failures.of(code, site.withChildren(values), complaint);
    }

    void open(Vector[] arguments, boolean @Nullable [] skipped, int rows, Scratch scratch) {
        for (int i = 0; i < operands.length; i++) {
            operands[i].open(arguments[i], rows);
        }
        out = scratch;
        count = rows;
        nulls = skipped;
        ownsNulls = false;
        switch (Lane.of(type)) {
            case LONG -> {
                longs = out.longs(rows);
                highs = Lane.mayBeWide(type) ? out.highs(rows) : null;
            }
            case DOUBLE -> doubles = out.doubles(rows);
            case NESTED -> nested.clear();
            case BYTES -> {
                starts = out.starts(rows);
                ends = out.ends(rows);
                bytes = out.bytes(0);
                written = 0;
                ended = 0;
                // NULL rows keep an empty range.
                Arrays.fill(starts, 0, rows, 0);
                Arrays.fill(ends, 0, rows, 0);
            }
        }
    }

    Vector result() {
        return switch (Lane.of(type)) {
            case LONG ->
                highs == null
                        ? new LongVector(longs, nulls)
                        : Vectors.narrow(new WideVector(highs, longs, nulls), count);
            case DOUBLE -> new DoubleVector(doubles, nulls);
            case NESTED -> builderAt(count).vector();
            case BYTES -> new BytesVector(sliced ? operands[0].text.data : bytes, starts, ends, nulls);
        };
    }
}
