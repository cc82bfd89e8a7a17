package dev.troupe.text;

import dev.troupe.Row;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as text, a value at a time by {@link ValueText}. */
public final class RowText {
    private RowText() {}

    public static List<String> cells(Row row, ZoneId zone, String nullText) {
        return cells(row, zone).stream()
                .map(cell -> Objects.requireNonNullElse(cell, nullText))
                .toList();
    }

    /** The cells as {@code show} prints them. */
    public static List<String> shown(Row row, ZoneId zone) {
        return IntStream.range(0, row.size())
                .mapToObj(i ->
                        NestedText.TABLE.of(row.get(i), row.schema().field(i).dataType(), zone))
                .toList();
    }

    /** The text of each value, and null for each NULL. */
    public static List<@Nullable String> cells(Row row, ZoneId zone) {
        List<@Nullable String> cells = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            cells.add(
                    value == null
                            ? null
                            : ValueText.of(value, row.schema().field(i).dataType(), zone));
        }
        return cells;
    }
}
