package dev.troupe.columnar.text;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;

/** The dialects of JSON that Spark's options describe. */
public final class JsonSyntax {
    /** The deepest that arrays and objects may nest. */
    public static final int MOST_DEPTH = 200;

    private static final Map<String, JsonReadFeature> FEATURES = new TreeMap<>(Map.of(
            "allowComments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
            "allowUnquotedFieldNames", JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
            "allowSingleQuotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
            "allowNumericLeadingZeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
            "allowNonNumericNumbers", JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
            "allowBackslashEscapingAnyCharacter", JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
            "allowUnquotedControlChars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS));

    /** The names of the options, each of which is true or false. */
    public static final List<String> OPTIONS = List.copyOf(FEATURES.keySet());

    /** Spark's default dialect. */
    public static final JsonFactory DEFAULT = factory((_, otherwise) -> otherwise);

    private JsonSyntax() {}

    /** {@code flags} gives the value of an option from its name and its default. Generators put nothing between root values. */
    public static JsonFactory factory(BiPredicate<String, Boolean> flags) {
        JsonFactoryBuilder builder = JsonFactory.builder()
                .rootValueSeparator("")
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MOST_DEPTH)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build());
        FEATURES.forEach((name, feature) -> builder.configure(
                feature,
                flags.test(
                        name,
                        feature == JsonReadFeature.ALLOW_SINGLE_QUOTES
                                || feature == JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)));
        return builder.build();
    }
}
