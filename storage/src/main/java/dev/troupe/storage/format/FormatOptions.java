package dev.troupe.storage.format;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options of a read or a write. Their names are Spark's, in any case. */
public final class FormatOptions {
    public static final String MERGE_SCHEMA = "mergeSchema";
    public static final String COMPRESSION = "compression";
    public static final String RECURSIVE = "recursiveFileLookup";
    public static final String NAME_FILTER = "pathGlobFilter";
    public static final String BASE_PATH = "basePath";
    public static final String TIME_ZONE = "timeZone";
    public static final String SINGLE_FILE = "singleFile";

    /** Those that apply to files of any format. */
    static final List<String> LISTING = List.of(RECURSIVE, NAME_FILTER, BASE_PATH, TIME_ZONE, SINGLE_FILE);

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public FormatOptions(Map<String, String> options) {
        values.putAll(options);
    }

    /** The options with a session's time zone, unless they name their own. */
    public static Map<String, String> inZone(Map<String, String> options, ZoneId zone) {
        FormatOptions all = new FormatOptions(options);
        all.values.putIfAbsent(TIME_ZONE, zone.getId());
        return Map.copyOf(all.values);
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name, String otherwise) {
        return values.getOrDefault(name, otherwise);
    }

    /** False unless it is set. */
    public boolean flag(String name) {
        return flag(name, false);
    }

    public boolean flag(String name, boolean otherwise) {
        return choice(name, Boolean.toString(otherwise), List.of("true", "false"))
                .equals("true");
    }

    /** One of {@code choices}, whatever the case that it was written in. */
    public String choice(String name, String otherwise, List<String> choices) {
        return choices.stream()
                .filter(text(name, otherwise)::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> invalid(name, "is " + String.join(" or ", choices)));
    }

    public int count(String name, int otherwise) {
        return parse(
                name,
                Integer.toString(otherwise),
                "is a whole number, 0 or more",
                text -> Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(text))));
    }

    /** The zone of timestamps that are written without one. */
    public ZoneId zone() {
        return parse(
                TIME_ZONE, ZoneId.systemDefault().getId(), "is a time zone such as UTC or Asia/Shanghai", ZoneId::of);
    }

    /** The value as {@code parser} reads it; {@code rule} is told to the user if that throws. */
    public <T> T parse(String name, String otherwise, String rule, Function<String, T> parser) {
        try {
            return parser.apply(text(name, otherwise));
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException _) {
            throw invalid(name, rule);
        }
    }

    public TroupeException invalid(String name, String rule) {
        return new TroupeException(
                ErrorCode.INVALID_PARAMETER_VALUE,
                "The option `%s` %s, not '%s'.".formatted(name, rule, text(name, "")));
    }

    void requireAmong(Stream<List<String>> groups) {
        List<String> known = groups.flatMap(List::stream).distinct().toList();
        for (String name : values.keySet()) {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "There is no option `%s`.%s The options here are: %s."
                                .formatted(name, Suggestions.didYouMean(name, known), String.join(", ", known)));
            }
        }
    }
}
