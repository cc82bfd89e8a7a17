package dev.troupe.storage.text;

import dev.troupe.columnar.function.time.DatePattern;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The options that all text formats have. */
public record TextOptions(Charset encoding, TextStyle style, Mode mode, boolean gzip) {
    /** What becomes of a malformed row. */
    public enum Mode {
        FAILFAST,
        DROPMALFORMED,
        /** Its bad values are NULL. */
        PERMISSIVE
    }

    private static final String ENCODING = "encoding";
    private static final String CHARSET = "charset";
    private static final String LOCALE = "locale";
    private static final String MODE = "mode";
    private static final Map<String, DataType> PATTERNS = new TreeMap<>(Map.of(
            "dateFormat",
            Primitive.DATE,
            "timestampFormat",
            Primitive.TIMESTAMP,
            "timestampNTZFormat",
            Primitive.TIMESTAMP_NTZ));

    /** Types are always inferred from all rows, which satisfies any {@code samplingRatio}. */
    public static final List<String> NAMES = Stream.concat(
                    Stream.of(ENCODING, CHARSET, LOCALE, MODE, FormatOptions.COMPRESSION, "samplingRatio"),
                    PATTERNS.keySet().stream())
            .toList();

    public static TextOptions of(FormatOptions options) {
        Charset encoding = options.parse(
                options.has(CHARSET) ? CHARSET : ENCODING,
                "UTF-8",
                "names an encoding such as UTF-8, UTF-16, GBK or windows-1252",
                Charset::forName);
        Locale locale = options.parse(LOCALE, "en-US", "is a language tag such as en-US or de-DE", TextOptions::locale);
        Map<DataType, DatePattern> patterns = new HashMap<>();
        PATTERNS.forEach((name, type) -> {
            if (options.has(name)) {
                patterns.put(
                        type,
                        options.parse(
                                name,
                                "",
                                "is a pattern such as dd/MM/yyyy",
                                pattern -> TextStyle.pattern(pattern, locale)));
            }
        });
        return new TextOptions(
                encoding,
                new TextStyle(options.zone(), patterns, options.has(LOCALE) ? locale : null),
                Mode.valueOf(options.choice(
                        MODE,
                        Mode.FAILFAST.name(),
                        Arrays.stream(Mode.values()).map(Mode::name).toList())),
                options.choice(FormatOptions.COMPRESSION, "none", List.of("none", "uncompressed", "gzip"))
                        .equals("gzip"));
    }

    private static Locale locale(String tag) {
        Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
        if (Locale.availableLocales()
                .noneMatch(known -> !tag.isEmpty()
                        && !known.getLanguage().isEmpty()
                        && known.getLanguage().equals(locale.getLanguage()))) {
            throw new IllegalArgumentException(tag);
        }
        return locale;
    }
}
