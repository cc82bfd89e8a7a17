package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.hash.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A borrowed range of UTF-8 bytes. Positions are indexes into {@link #data}. A character is a byte that does not
 * continue another, with the bytes that continue it, so malformed text never leads out of the range.
 */
public final class Text {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    byte[] data = {};
    int start;
    int end;

    public static Text of(String string) {
        Text text = new Text();
        text.data = string.getBytes(StandardCharsets.UTF_8);
        text.end = text.data.length;
        return text;
    }

    /** Makes this another range. */
    public Text over(byte[] bytes, int from, int to) {
        data = bytes;
        start = from;
        end = to;
        return this;
    }

    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int byteLength() {
        return end - start;
    }

    public boolean isAscii() {
        long seen = 0;
        for (int at = start; at < end; at += Long.BYTES) {
            seen |= Hashing.word(data, at, Math.min(Long.BYTES, end - at));
        }
        return (seen & HIGH_BITS) == 0;
    }

    /** Copies ASCII text, with the 26 letters from {@code first} on in the other case. It may overwrite seven bytes more. */
    public void copyInOtherCase(char first, byte[] target, int position) {
        for (int at = start, to = position; at < end; at += Long.BYTES, to += Long.BYTES) {
            long word = Hashing.word(data, at, Math.min(Long.BYTES, end - at));
            // A byte's high bit is set by the first sum from the first letter on, and by the second past the last.
            long letters = (word + (0x80 - first) * EACH_BYTE) ^ (word + (0x80 - first - 26) * EACH_BYTE);
            word ^= (letters & HIGH_BITS) >>> 2;
            if (to <= target.length - Long.BYTES) {
                LONGS.set(target, to, word);
            } else {
                for (int i = 0; i < end - at; i++) {
                    target[to + i] = (byte) (word >>> (i * Byte.SIZE));
                }
            }
        }
    }

    /** How many characters lie before {@code position}. */
    public int charactersBefore(int position) {
        int characters = position - start;
        for (int at = start; at < position; at += Long.BYTES) {
            long word = Hashing.word(data, at, Math.min(Long.BYTES, position - at));
            characters -= Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        return characters;
    }

    public int length() {
        return charactersBefore(end);
    }

    /** The position {@code characters} after {@code from}, or the end. */
    public int skip(int from, long characters) {
        int at = from;
        long left = characters;
        while (left > 0 && at < end) {
            int step = (int) Math.min(Math.min(left, end - at), Long.BYTES);
            if ((Hashing.word(data, at, step) & HIGH_BITS) == 0) {
                at += step;
                left -= step;
            } else {
                at = next(data, at, end);
                left--;
            }
        }
        return at;
    }

    /** The position of the character before {@code position}, which must be past the start. */
    public int previous(int position) {
        int at = position - 1;
        while (at > start && continues(data[at])) {
            at--;
        }
        return at;
    }

    /** The position of the character after the one at {@code position}. */
    public int next(int position) {
        return next(data, position, end);
    }

    /** The character at a position, or U+FFFD if it is malformed. */
    public int codePointAt(int position) {
        return data[position] >= 0
                ? data[position]
                : new String(data, position, next(position) - position, StandardCharsets.UTF_8).codePointAt(0);
    }

    /** Where a byte first occurs from {@code position} on, or -1. */
    public int indexOf(int unit, int position) {
        for (int at = position; at < end; at++) {
            if (data[at] == unit) {
                return at;
            }
        }
        return -1;
    }

    /** Where {@code wanted} starts for the nth time from {@code position} on, or for a negative n from there back; or -1. */
    public int findNth(Text wanted, int position, long n) {
        int at = n > 0 ? position - 1 : position + 1;
        for (long left = Math.abs(n); left > 0; left--) {
            at = n > 0 ? find(wanted, at + 1) : findBack(wanted, at - 1);
            if (at < 0) {
                break;
            }
        }
        return at;
    }

    private int findBack(Text wanted, int position) {
        int at = position;
        while (at >= start && !hasAt(at, wanted)) {
            at--;
        }
        return at < start ? -1 : at;
    }

    /** Where {@code wanted} first occurs from {@code position} on, or -1. */
    public int find(Text wanted, int position) {
        return Needle.find(data, position, end, wanted.data, wanted.start, wanted.end);
    }

    /** Where a range of other bytes first occurs in this text, or -1. */
    public int find(byte[] other, int from, int to) {
        return Needle.find(data, start, end, other, from, to);
    }

    public byte[] toBytes() {
        return Arrays.copyOfRange(data, start, end);
    }

    public boolean hasAt(int position, Text wanted) {
        return position >= start
                && wanted.byteLength() <= end - position
                && Arrays.equals(data, position, position + wanted.byteLength(), wanted.data, wanted.start, wanted.end);
    }

    public int compare(Text other) {
        return Arrays.compareUnsigned(data, start, end, other.data, other.start, other.end);
    }

    @Override
    public String toString() {
        return new String(data, start, end - start, StandardCharsets.UTF_8);
    }

    static int next(byte[] data, int position, int end) {
        int at = position + 1;
        while (at < end && continues(data[at])) {
            at++;
        }
        return at;
    }

    static long word(byte[] data, int position) {
        return (long) LONGS.get(data, position);
    }

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }
}
