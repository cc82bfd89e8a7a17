package dev.troupe.conformance.logic;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result in the suite's form. */
final class Answer {
    private Answer() {}

    /** The values in the order that the query asks for, or their hash if it expects one. */
    static List<String> of(ResultSet result, Script.Query query) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            String[] row = new String[width];
            for (int i = 0; i < width; i++) {
                row[i] = text(
                        result.getObject(i + 1),
                        query.types().charAt(Math.min(i, query.types().length() - 1)));
            }
            rows.add(row);
        }
        if (query.order().equals("rowsort")) {
            rows.sort(Arrays::compare);
        }
        Stream<String> flat = rows.stream().flatMap(Stream::of);
        List<String> values = (query.order().equals("valuesort") ? flat.sorted() : flat).toList();
        return query.expected().size() == 1 && query.expected().getFirst().contains(" values hashing to ")
                ? List.of(values.size() + " values hashing to " + hash(values))
                : values;
    }

    /** SQLite converts a value to the letter's type: a fraction is cut off, and text that is no number is 0. */
    private static String text(@Nullable Object value, char type) {
        return switch (value) {
            case null -> "NULL";
            case Boolean flag -> text(flag ? 1 : 0, type);
            case Number number when type == 'I' -> Long.toString(number.longValue());
            case Number number when type == 'R' -> String.format(Locale.ROOT, "%.3f", number.doubleValue() + 0.0);
            case String word when type != 'T' -> text(word.matches("-?\\d+") ? Long.parseLong(word) : 0, type);
            default -> value.toString().isEmpty() ? "(empty)" : value.toString().replaceAll("[^ -~]", "@");
        };
    }

    private static String hash(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
