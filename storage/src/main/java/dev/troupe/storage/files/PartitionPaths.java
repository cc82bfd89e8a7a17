package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hive's {@code key=value} directories, which hold the values of a file's partition columns. */
public final class PartitionPaths {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^<>|";
    private static final Pattern ESCAPE = Pattern.compile("(?:%\\p{XDigit}{2})+");

    private PartitionPaths() {}

    /** The relative directory of a partition, with a slash after each name. No value can lead out of it. */
    public static String directory(List<StructField> columns, List<Literal> values, ZoneId zone) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            Object text = cast(values.get(i), Primitive.STRING, zone).value();
            path.append(escape(columns.get(i).name()).replaceFirst("^\\.", "%2E"))
                    .append('=');
            path.append(text == null ? NULL : escape(text.toString()).replace(NULL, "%5F" + NULL.substring(1)))
                    .append('/');
            if (text != null
                    && !cast(
                                    new Literal(Bytes.of(text.toString()), Primitive.STRING),
                                    values.get(i).type(),
                                    zone)
                            .equals(values.get(i))) {
                throw new TroupeException(
                        ErrorCode.FAILED_WRITE_FILE,
                        "The value '%s' of the partition column `%s` would not read back the same from a directory's name."
                                .formatted(text, columns.get(i).name()));
            }
        }
        return path.toString();
    }

    static boolean isPartition(String directoryName) {
        return directoryName.indexOf('=') > 0;
    }

    static String column(String directoryName) {
        return unescape(directoryName.substring(0, directoryName.indexOf('=')));
    }

    static @Nullable String value(String directoryName) {
        String text = directoryName.substring(directoryName.indexOf('=') + 1);
        return text.equals(NULL) ? null : unescape(text);
    }

    /** NULL if the value is none of that type. */
    static Literal cast(Literal value, DataType type, ZoneId zone) {
        return Evaluator.fold(new Cast(value, type, true, zone, Origin.UNKNOWN));
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == 0x7F || ESCAPED.indexOf(c) >= 0) {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(
                        new String(HexFormat.of().parseHex(run.group().replace("%", "")), StandardCharsets.UTF_8)));
    }
}
