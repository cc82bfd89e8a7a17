package dev.troupe.storage.parquet.write;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.config.Setting;
import dev.troupe.storage.scan.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The growing bytes of a page, and the encodings that fill them. It reserves what it allocates. */
final class PageBytes {
    private static final int MOST_BYTES = 1 << 30;

    /** Fewer equal numbers than this are cheaper left in a packed run. */
    private static final int SHORTEST_REPEAT = 16;

    private final Reservation memory;
    private byte[] data = {};
    private int size;

    PageBytes(Reservation memory) {
        this.memory = memory;
    }

    byte[] array() {
        return data;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Makes sure of room for {@code more} bytes, and for a word after them. */
    void makeRoom(long more) {
        long needed = size + more + Long.BYTES;
        if (needed > data.length) {
            if (needed > MOST_BYTES) {
                throw new TroupeException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A batch of one column takes more than 1 GiB, which is too much for a Parquet page. Lower %s."
                                .formatted(Setting.BATCH_ROWS.key()));
            }
            int grown = (int) Math.min(MOST_BYTES, needed + needed / 2);
            memory.grow(grown - data.length);
            data = Arrays.copyOf(data, grown);
        }
    }

    void append(PageBytes other) {
        makeRoom(other.size);
        System.arraycopy(other.data, 0, data, size, other.size);
        size += other.size;
    }

    void appendByte(int value) {
        makeRoom(1);
        data[size++] = (byte) value;
    }

    /** Appends values in the plain encoding. Floats come as their bits, and a boolean takes a whole byte. */
    void appendPlain(Vector values, int count, Type physical, Scratch scratch) {
        switch (physical) {
            case BOOLEAN -> appendIntegers(((LongVector) values).values(), count, 1);
            case INT32, FLOAT -> appendIntegers(((LongVector) values).values(), count, Integer.BYTES);
            case INT64, DOUBLE -> appendIntegers(((LongVector) values).values(), count, Long.BYTES);
            case BYTE_ARRAY -> appendMeasured(Vectors.flat(values, count, scratch), count);
            case FIXED_LEN_BYTE_ARRAY -> appendWide(Vectors.wide(values, count, scratch), count);
            case INT96 -> throw new IllegalArgumentException("INT96 is only read");
        }
    }

    /** Appends bytes that are each 0 or 1 as bits. */
    void appendBits(PageBytes flags) {
        flags.makeRoom(0);
        Words.putLittleLong(flags.data, flags.size, 0);
        for (int at = 0; at < flags.size; at += Long.BYTES) {
            appendByte((int) Long.compress(Words.littleLong(flags.data, at), Words.EACH_BYTE));
        }
    }

    /** Appends levels of at most {@code most}, after their length. Null stands for levels that are all {@code most}. */
    void appendLevels(int @Nullable [] levels, int count, int most) {
        makeRoom(Integer.BYTES);
        int start = size;
        size += Integer.BYTES;
        if (levels == null) {
            appendRepeat(most, count, bitsOf(most));
        } else {
            appendRuns(levels, count, bitsOf(most));
        }
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).putInt(start, size - start - Integer.BYTES);
    }

    /** Appends dictionary ids of at most {@code most}, after their width. */
    void appendIds(int[] ids, int count, int most) {
        appendByte(bitsOf(most));
        appendRuns(ids, count, bitsOf(most));
    }

    private static int bitsOf(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most | 1);
    }

    /** Packed runs hold whole eights, so a repeat can start only at a multiple of eight from the start of one. */
    private void appendRuns(int[] numbers, int count, int width) {
        int packedFrom = 0;
        for (int at = 0; at < count; ) {
            int end = at + 1;
            while (end < count && numbers[end] == numbers[at]) {
                end++;
            }
            if (end - at >= SHORTEST_REPEAT) {
                appendPacked(numbers, packedFrom, at, width);
                appendRepeat(numbers[at], end - at, width);
                packedFrom = end;
                at = end;
            } else {
                at += 8;
            }
        }
        appendPacked(numbers, packedFrom, count, width);
    }

    private void appendRepeat(int number, int count, int width) {
        appendVarint((long) count << 1);
        makeRoom(Integer.BYTES);
        Words.putLittleLong(data, size, number);
        size += (width + 7) >>> 3;
    }

    private void appendPacked(int[] numbers, int from, int to, int width) {
        int eights = Math.ceilDiv(to - from, 8);
        if (eights == 0) {
            return;
        }
        appendVarint((long) eights << 1 | 1);
        makeRoom((long) eights * width);
        byte[] out = data;
        int at = size;
        long word = 0;
        for (int i = from, bits = 0; i < to; i++) {
            word |= (long) numbers[i] << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                Words.putLittleLong(out, at, word);
                at += Integer.BYTES;
                word >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        size += eights * width;
        Arrays.fill(out, at, size, (byte) 0);
        Words.putLittleLong(out, at, word);
    }

    private void appendVarint(long value) {
        for (; value >= 0x80; value >>>= 7) {
            appendByte((int) value | 0x80);
        }
        appendByte((int) value);
    }

    /** Each word's upper bytes are overwritten by the next. */
    private void appendIntegers(long[] values, int count, int width) {
        makeRoom((long) count * width);
        byte[] out = data;
        for (int i = 0, at = size; i < count; i++, at += width) {
            Words.putLittleLong(out, at, values[i]);
        }
        size += count * width;
    }

    private void appendWide(WideVector values, int count) {
        makeRoom((long) count * StoredSchema.WIDE_DECIMAL_BYTES);
        for (int i = 0; i < count; i++, size += StoredSchema.WIDE_DECIMAL_BYTES) {
            Words.putBigLong(data, size, values.highs()[i]);
            Words.putBigLong(data, size + Long.BYTES, values.lows()[i]);
        }
    }

    private void appendMeasured(BytesVector values, int count) {
        int[] starts = values.starts();
        int[] ends = values.ends();
        long total = (long) Integer.BYTES * count;
        for (int i = 0; i < count; i++) {
            total += ends[i] - starts[i];
        }
        makeRoom(total);
        for (int i = 0; i < count; i++) {
            int length = ends[i] - starts[i];
            Words.putLittleLong(data, size, length);
            System.arraycopy(values.data(), starts[i], data, size + Integer.BYTES, length);
            size += Integer.BYTES + length;
        }
    }
}
