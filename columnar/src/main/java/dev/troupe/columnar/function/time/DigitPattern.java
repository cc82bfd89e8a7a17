package dev.troupe.columnar.function.time;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Text;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of a {@link DatePattern} that has only fields of a fixed number of digits, and plain characters. It
 * works on wall-clock microseconds, makes no objects, and leaves whatever is unusual to the general path.
 */
final class DigitPattern {
    static final long NO_MATCH = Long.MIN_VALUE;

    private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS", "SSSSSS");
    private static final Pattern PLAIN = Pattern.compile("[-/:., _]|'[A-Za-z]+'");
    private static final int[] DEFAULTS = {1970, 1, 1, 0, 0, 0, 0, 0};
    private static final int MILLIS = 6;
    private static final int MICROS = 7;
    private static final int LAST_YEAR = 9999;

    /** The text, with 0 for each digit. */
    private final byte[] template;

    /** For each byte, its field, or -1. */
    private final int[] owners;

    private final int[] values = new int[FIELDS.size()];

    private DigitPattern(byte[] template, int[] owners) {
        this.template = template;
        this.owners = owners;
    }

    /** The pattern, or null if it has other tokens or a field twice. */
    static @Nullable DigitPattern of(List<String> tokens) {
        StringBuilder template = new StringBuilder();
        IntStream.Builder owners = IntStream.builder();
        Set<Character> seen = new HashSet<>();
        for (String token : tokens) {
            int field = FIELDS.indexOf(token);
            if (field < 0 ? !PLAIN.matcher(token).matches() : !seen.add(token.charAt(0))) {
                return null;
            }
            String text = field < 0 ? token.replace("'", "") : "0".repeat(token.length());
            template.append(text);
            text.chars().forEach(_ -> owners.add(field));
        }
        return new DigitPattern(
                template.toString().getBytes(StandardCharsets.US_ASCII),
                owners.build().toArray());
    }

    /** Sets the row's result, unless the year has no four digits. */
    boolean write(long local, Cursor row) {
        long day = Math.floorDiv(local, Dates.MICROS_PER_DAY);
        long time = local - day * Dates.MICROS_PER_DAY;
        int seconds = (int) (time / Dates.MICROS_PER_SECOND);
        values[0] = (int) Dates.year(day);
        if (values[0] < 0 || values[0] > LAST_YEAR) {
            return false;
        }
        values[1] = (int) Dates.month(day);
        values[2] = (int) Dates.dayOfMonth(day);
        values[3] = seconds / 3600;
        values[4] = seconds / 60 % 60;
        values[5] = seconds % 60;
        values[MICROS] = (int) (time % Dates.MICROS_PER_SECOND);
        values[MILLIS] = values[MICROS] / 1000;
        int start = row.extend(template.length);
        byte[] buffer = row.buffer();
        for (int i = template.length - 1; i >= 0; i--) {
            if (owners[i] < 0) {
                buffer[start + i] = template[i];
            } else {
                buffer[start + i] = (byte) ('0' + values[owners[i]] % 10);
                values[owners[i]] /= 10;
            }
        }
        row.end();
        return true;
    }

    long read(Text text) {
        if (text.byteLength() != template.length) {
            return NO_MATCH;
        }
        System.arraycopy(DEFAULTS, 0, values, 0, values.length);
        for (int i = 0; i < template.length; i++) {
            int digit = text.data()[text.start() + i] - template[i];
            int field = owners[i];
            if (digit < 0 || digit > (field < 0 ? 0 : 9)) {
                return NO_MATCH;
            }
            if (field >= 0) {
                values[field] = (i > 0 && owners[i - 1] == field ? 10 * values[field] : 0) + digit;
            }
        }
        if (!Dates.isValid(values[0], values[1], values[2]) || values[3] > 23 || values[4] > 59 || values[5] > 59) {
            return NO_MATCH;
        }
        long seconds = (values[3] * 60L + values[4]) * 60 + values[5];
        return Dates.of(values[0], values[1], values[2]) * Dates.MICROS_PER_DAY
                + seconds * Dates.MICROS_PER_SECOND
                + values[MILLIS] * 1000L
                + values[MICROS];
    }
}
