package dev.troupe.jdbc;

import dev.troupe.Row;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement that stands for some entries of a batch. Since each statement is a commit and a file, the entries of a
 * plain {@code INSERT … VALUES (?, …)} go as the rows of one.
 */
record BatchStep(String sql, Map<String, @Nullable Object> parameters, int entries) {
    private static final Pattern INSERT = Pattern.compile(
            "(?i)(\\s*INSERT\\s+INTO\\s+(?:[\\w.]|`[^`]*`)++\\s*(?:\\((?:[\\w\\s,]|`[^`]*`)*+\\)\\s*)?VALUES\\s*)(\\((?:\\s*\\?\\s*,)*+\\s*\\?\\s*\\))[\\s;]*");
    private static final int MOST_CHARACTERS = 1 << 19;

    static List<BatchStep> of(String sql, List<Map<String, @Nullable Object>> entries) {
        Matcher insert = INSERT.matcher(sql);
        if (!insert.matches()) {
            return entries.stream().map(entry -> new BatchStep(sql, entry, 1)).toList();
        }
        String row = insert.group(2);
        int width = (int) row.chars().filter(c -> c == '?').count();
        List<BatchStep> steps = new ArrayList<>();
        for (int next = 0; next < entries.size(); ) {
            Map<String, @Nullable Object> parameters = new HashMap<>();
            Map<String, Object> kinds = new HashMap<>();
            int rows = 0;
            do {
                Map<String, @Nullable Object> entry = entries.get(next++);
                for (int i = 1; i <= width; i++) {
                    String key = Integer.toString(i);
                    Object value = entry.get(key);
                    if (entry.containsKey(key)) {
                        parameters.put(Integer.toString(rows * width + i), value);
                    }
                    if (value != null) {
                        kinds.put(key, kindOf(value));
                    }
                }
                rows++;
            } while (next < entries.size() && rows * row.length() < MOST_CHARACTERS && fits(entries.get(next), kinds));
            steps.add(new BatchStep(
                    insert.group(1) + String.join(",", Collections.nCopies(rows, row)), parameters, rows));
        }
        return steps;
    }

    private static boolean fits(Map<String, @Nullable Object> entry, Map<String, Object> kinds) {
        return entry.entrySet().stream()
                .allMatch(parameter -> parameter.getValue() == null
                        || !kinds.containsKey(parameter.getKey())
                        || kindOf(parameter.getValue()).equals(kinds.get(parameter.getKey())));
    }

    /** The values in a column of {@code VALUES} get a common type. Among those of one kind, that changes none. */
    private static Object kindOf(Object value) {
        int half = DecimalType.MAX_PRECISION / 2;
        return switch (value) {
            case BigDecimal number
            when number.scale() > half || number.precision() - number.scale() > half -> number.scale();
            case Collection<?> _, Map<?, ?> _, Row _, Object[] _ -> value;
            default -> value.getClass();
        };
    }
}
