package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options of a read or a write. Their names are Spark's, in any case, and one that is not known is an error. */
public final class FormatOptions {
    public static final String MERGE_SCHEMA = "mergeSchema";
    public static final String COMPRESSION = "compression";
    static final String RECURSIVE = "recursiveFileLookup";
    static final String NAME_FILTER = "pathGlobFilter";

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private FormatOptions(String format, Map<String, String> options, List<String> known) {
        if (!format.equalsIgnoreCase("orc")) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "The format `" + format + "` is not supported. Use `orc`.");
        }
        values.putAll(options);
        for (String name : values.keySet()) {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "There is no option `%s`.%s The options here are: %s."
                                .formatted(name, Suggestions.didYouMean(name, known), String.join(", ", known)));
            }
        }
    }

    /** A table's options serve both directions, so a read accepts {@code compression} and has no use for it. */
    public static FormatOptions forReading(String format, Map<String, String> options) {
        return new FormatOptions(format, options, List.of(MERGE_SCHEMA, RECURSIVE, NAME_FILTER, COMPRESSION));
    }

    public static FormatOptions forWriting(String format, Map<String, String> options) {
        return new FormatOptions(format, options, List.of(COMPRESSION));
    }

    public String text(String name, String otherwise) {
        return values.getOrDefault(name, otherwise);
    }

    /** False unless it is set. */
    public boolean flag(String name) {
        String text = text(name, "false");
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "The option `%s` is true or false, not '%s'.".formatted(name, text));
        }
        return Boolean.parseBoolean(text);
    }
}
