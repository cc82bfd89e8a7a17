package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.parquet.file.Field.Meaning;
import dev.troupe.storage.parquet.file.ParquetFooter;
import dev.troupe.storage.scan.Calendars;
import dev.troupe.storage.scan.Padding;
import dev.troupe.storage.scan.Words;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Turns values of a leaf's physical type into those of the type that it is read as. */
final class Conversion {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int UUID_CHARACTERS = 36;
    private static final HexFormat HEX = HexFormat.of();

    private final Field.Leaf leaf;
    private final DataType type;
    private final ParquetFooter.Legacy legacy;
    private final ByteSource file;
    private final @Nullable Padding padding;

    Conversion(Field.Leaf leaf, DataType type, ParquetFile file, Reservation memory) {
        this.leaf = leaf;
        this.type = type;
        this.legacy = file.footer().legacy();
        this.file = file.source();
        this.padding =
                Padding.length(type) == 0 ? null : new Padding(new StructField(leaf.name(), type), false, memory);
    }

    /** Whether timestamps before 1900 are moved, and not all by the same amount. */
    boolean rebasesTimestamps() {
        return leaf.type() == Primitive.TIMESTAMP
                && (leaf.meaning() == Meaning.JULIAN_NANOS ? legacy.int96() : legacy.datesAndTimes());
    }

    /** Overwrites {@code stored}, which lives in {@code out} but for its bytes, and has no NULLs. */
    Vector apply(Vector stored, int count, Scratch out) {
        if (leaf.type() == Primitive.VOID) {
            throw file.corrupt("a column of NULLs has a value");
        }
        try {
            Vector values = convert(stored, count, out);
            if (rebasesTimestamps()) {
                rebase(longs(values), count);
            }
            return padding == null ? values : padding.apply((BytesVector) values, count);
        } catch (ArithmeticException e) {
            throw file.failure(
                    "its column `%s` holds a value that is out of range for %s".formatted(leaf.name(), type.sql()), e);
        }
    }

    private Vector convert(Vector stored, int count, Scratch out) {
        return switch (leaf.meaning()) {
            case AS_STORED, MICROS -> stored;
            case UNSIGNED ->
                leaf.physical() == Type.INT32
                        ? unsignedInts(longs(stored), count)
                        : decimals(unsignedLongs(longs(stored), count, out), count, out);
            case DECIMAL ->
                decimals(stored instanceof BytesVector bytes ? bigEndian(bytes, count, out) : stored, count, out);
            case DAYS -> {
                if (legacy.datesAndTimes()) {
                    Calendars.toProleptic(longs(stored), count);
                }
                yield stored;
            }
            case MILLIS -> fromMillis(longs(stored), count);
            case NANOS -> fromNanos(longs(stored), count);
            case JULIAN_NANOS -> fromJulianNanos((BytesVector) stored, count, out.longs(count));
            case UUID -> uuids((BytesVector) stored, count, out.bytes(count * UUID_CHARACTERS));
            case HALF_FLOAT -> halfFloats((BytesVector) stored, count, out.doubles(count));
            case MONTHS_DAYS_MILLIS -> intervals((BytesVector) stored, count, out.longs(count));
        };
    }

    private static long[] longs(Vector vector) {
        return ((LongVector) vector).values();
    }

    private static Vector unsignedInts(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] &= 0xFFFF_FFFFL;
        }
        return new LongVector(values, null);
    }

    private static Vector unsignedLongs(long[] values, int count, Scratch out) {
        Arrays.fill(out.highs(count), 0, count, 0);
        return new WideVector(out.highs(count), values, null);
    }

    private static Vector bigEndian(BytesVector bytes, int count, Scratch out) {
        byte[] data = bytes.data();
        long[] highs = out.highs(count);
        long[] lows = out.longs(count);
        for (int i = 0; i < count; i++) {
            int at = bytes.starts()[i];
            int end = bytes.ends()[i];
            long high = at < end ? data[at] >> 7 : 0;
            long low = high;
            for (; end - at > 2 * Long.BYTES; at++) {
                if (data[at] != high || (data[at + 1] ^ high) < 0) {
                    throw new ArithmeticException("more than 128 bits");
                }
            }
            for (; (end - at) % Long.BYTES != 0; at++) {
                low = low << 8 | (data[at] & 0xFF);
            }
            for (; at < end; at += Long.BYTES) {
                high = low;
                low = Words.bigLong(data, at);
            }
            highs[i] = high;
            lows[i] = low;
        }
        return new WideVector(highs, lows, null);
    }

    /** Brings unscaled values to the scale that they are read at. */
    private Vector decimals(Vector unscaled, int count, Scratch out) {
        int digits = ((DecimalType) type).scale() - ((DecimalType) Objects.requireNonNull(leaf.type())).scale();
        for (; digits > 0; digits -= Lane.NARROW_DIGITS) {
            long factor = Math.powExact(10L, Math.min(digits, Lane.NARROW_DIGITS));
            WideVector wide = Vectors.wide(unscaled, count, out);
            for (int i = 0; i < count; i++) {
                wide.highs()[i] = wide.highs()[i] * factor + Math.unsignedMultiplyHigh(wide.lows()[i], factor);
                wide.lows()[i] *= factor;
            }
            unscaled = wide;
        }
        Vector narrowed = Vectors.narrow(unscaled, count);
        if (narrowed instanceof WideVector && !Lane.mayBeWide(type)) {
            throw new ArithmeticException("more than 64 bits");
        }
        return narrowed;
    }

    private static Vector fromMillis(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.multiplyExact(values[i], 1000);
        }
        return new LongVector(values, null);
    }

    private static Vector fromNanos(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.floorDiv(values[i], 1000);
        }
        return new LongVector(values, null);
    }

    /** Spark lets the latest timestamps wrap around as it writes them, and they come right by wrapping back. */
    private static Vector fromJulianNanos(BytesVector stored, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            int at = stored.starts()[i];
            long day = (long) Words.littleInt(stored.data(), at + Long.BYTES) - JULIAN_DAY_OF_1970;
            out[i] = day * MICROS_PER_DAY + Words.littleLong(stored.data(), at) / 1000;
        }
        return new LongVector(out, null);
    }

    private void rebase(long[] micros, int count) {
        for (int i = 0; i < count; i++) {
            if (micros[i] < Calendars.ZONES_AGREE_MILLIS * 1000) {
                long second =
                        Calendars.modernSecond(Math.floorDiv(micros[i], MICROS_PER_SECOND) * 1000, legacy.zone(), true);
                micros[i] = Math.multiplyExact(second, MICROS_PER_SECOND) + Math.floorMod(micros[i], MICROS_PER_SECOND);
            }
        }
    }

    private static Vector uuids(BytesVector stored, int count, byte[] text) {
        for (int i = 0, at = 0; i < count; i++) {
            int start = stored.starts()[i];
            stored.starts()[i] = at;
            for (int part = 0; part < 16; part++) {
                if (part >= 4 && part <= 10 && part % 2 == 0) {
                    text[at++] = '-';
                }
                text[at++] = (byte) HEX.toHighHexDigit(stored.data()[start + part]);
                text[at++] = (byte) HEX.toLowHexDigit(stored.data()[start + part]);
            }
            stored.ends()[i] = at;
        }
        return new BytesVector(text, stored.starts(), stored.ends(), null);
    }

    private static Vector halfFloats(BytesVector stored, int count, double[] out) {
        for (int i = 0; i < count; i++) {
            int at = stored.starts()[i];
            out[i] = Float.float16ToFloat((short) (stored.data()[at + 1] << 8 | (stored.data()[at] & 0xFF)));
        }
        return new DoubleVector(out, null);
    }

    private Vector intervals(BytesVector stored, int count, long[] out) {
        boolean inMonths = ((IntervalType) type).isYearMonth();
        for (int i = 0; i < count; i++) {
            int at = stored.starts()[i];
            long months = Words.littleInt(stored.data(), at);
            long micros = Math.addExact(
                    Math.multiplyExact(MICROS_PER_DAY, Words.littleInt(stored.data(), at + 4)),
                    1000 * Integer.toUnsignedLong(Words.littleInt(stored.data(), at + 8)));
            if ((inMonths ? micros : months) != 0) {
                throw file.failure(
                        "its column `%s` holds an interval that is no %s. A schema can choose months or days, but not both"
                                .formatted(leaf.name(), type.sql()),
                        null);
            }
            out[i] = inMonths ? months : micros;
        }
        return new LongVector(out, null);
    }
}
