package dev.troupe.text;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides the secrets of one statement: in its text, and wherever a plan or a message repeats them. */
public final class Secrets {
    public static final String MASK = "***";

    /** A shorter value is hidden where it stands as a secret, but not looked for elsewhere, where it may be anything. */
    private static final int SHORTEST_SOUGHT = 4;

    private static final int MOST_SOUGHT = 64;

    private static final String NAME = "(?:secret|passw(?:or)?d|passphrase|pwd|token|credential|signature|authorization"
            + "|(?:access|account|api|private|encryption)[._-]?key)[\\w.-]{0,80}+";
    private static final String STRING = "r?(?:'(?:[^'\\\\]|\\\\.|'')*+'?|\"(?:[^\"\\\\]|\\\\.|\"\")*+\"?)";

    /** The one group of each is the secret. */
    private static final List<Pattern> PLACES = Stream.of(
                    "^\\s*+SET\\s++[\\w.`-]{0,200}?" + NAME + "`?\\s*+(?:=|TO\\b)\\s*+(.++)",
                    NAME + "[`'\"]?+\\s*+(?:[=<>!:]++|LIKE\\b|IN\\s*+\\()?\\s*+(" + STRING + "(?:\\s*+" + STRING
                            + ")*+)",
                    NAME + "=([^\\s'\"`&;,)]++)",
                    "://[^\\s'\"`/:@]*+:([^\\s'\"`@]{1,500}+)@")
            .map(place -> Pattern.compile(place, Pattern.CASE_INSENSITIVE | Pattern.DOTALL))
            .toList();

    private final List<String> values;

    private Secrets(List<String> values) {
        this.values = values;
    }

    /** The values that {@code sql} gives to names such as {@code password} or {@code secret.key}, and those in URLs. */
    public static Secrets of(String sql) {
        return new Secrets(PLACES.stream()
                .flatMap(place -> place.matcher(sql).results())
                .map(match -> match.group(1).strip().replaceAll("^[rR]?['\"]|['\"]$", ""))
                .filter(value -> value.length() >= SHORTEST_SOUGHT)
                .distinct()
                .limit(MOST_SOUGHT)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList());
    }

    /** The text without its own secrets. */
    public static String masked(String text) {
        return of(text).mask(text);
    }

    /** The text without these secrets, and without any of its own. */
    public String mask(String text) {
        String masked = text;
        for (Pattern place : PLACES) {
            masked = place.matcher(masked)
                    .replaceAll(match -> Matcher.quoteReplacement(match.group()
                                    .substring(0, match.start(1) - match.start())
                            + (match.group(1).endsWith("'") || match.group(1).endsWith("\"") ? "'" + MASK + "'" : MASK)
                            + match.group().substring(match.end(1) - match.start())));
        }
        for (String value : values) {
            masked = masked.replace(value, MASK);
        }
        return masked;
    }
}
