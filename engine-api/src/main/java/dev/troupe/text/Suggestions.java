package dev.troupe.text;

import java.util.Collection;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
    private static final int MOST = 3;

    private Suggestions() {}

    /** A sentence, with a leading space, that offers the candidates nearest to {@code name}; empty if none is near. */
    public static String didYouMean(String name, Collection<String> candidates) {
        String wanted = name.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = candidate -> distance(wanted, candidate.toLowerCase(Locale.ROOT));
        int nearest = candidates.stream().mapToInt(distance).min().orElse(Integer.MAX_VALUE);
        if (nearest > Math.max(2, name.length() / 3)) {
            return "";
        }
        return candidates.stream()
                .filter(candidate -> distance.applyAsInt(candidate) == nearest)
                .distinct()
                .sorted()
                .limit(MOST)
                .collect(Collectors.joining("` or `", " Did you mean `", "`?"));
    }

    /** Levenshtein's edit distance. */
    private static int distance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = costs[j + 1];
                costs[j + 1] = Math.min(replace, Math.min(diagonal, costs[j]) + 1);
            }
        }
        return costs[to.length()];
    }
}
