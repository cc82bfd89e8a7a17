package dev.troupe.columnar.function.text;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression, run over UTF-8 text. Text in ASCII is matched where it lies, with no copy. */
public final class Regex {
    private final Matcher matcher;
    private final Ascii ascii = new Ascii();
    private @Nullable String decoded;

    public Regex(String pattern) {
        try {
            matcher = Pattern.compile(pattern).matcher("");
        } catch (PatternSyntaxException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "'" + pattern + "' is not a regular expression: " + e.getDescription() + ".",
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** The matcher, at the start of another text. */
    public Matcher over(Text text) {
        decoded = text.isAscii() ? null : text.toString();
        ascii.data = text.data();
        ascii.start = text.start();
        ascii.length = text.byteLength();
        return matcher.reset(decoded == null ? ascii : decoded);
    }

    /** The length of the text, in the matcher's units. */
    int length() {
        return decoded == null ? ascii.length : decoded.length();
    }

    /** Adds the text between two of the matcher's positions to the row's result. A group that took no part adds nothing. */
    Cursor append(Cursor row, int from, int to) {
        if (from == to) {
            return row;
        }
        return decoded == null
                ? row.append(ascii.data, ascii.start + from, ascii.start + to)
                : row.append(decoded.substring(from, to));
    }

    /** Appends the text between two of the matcher's positions as one value. */
    void append(BytesBuilder values, int from, int to) {
        if (decoded == null && from < to) {
            values.appendBytes(ascii.data, ascii.start + from, ascii.start + to);
        } else {
            values.appendValue(Bytes.of(decoded == null || from == to ? "" : decoded.substring(from, to)));
        }
    }

    private static final class Ascii implements CharSequence {
        byte[] data = {};
        int start;
        int length;

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return (char) data[start + index];
        }

        @Override
        public String subSequence(int from, int to) {
            return new String(data, start + from, to - from, StandardCharsets.US_ASCII);
        }

        @Override
        public String toString() {
            return subSequence(0, length);
        }
    }
}
