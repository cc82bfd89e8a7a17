package dev.troupe.columnar.function.text;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What takes the place of a regular expression's matches, in Java's notation: {@code $1}, <code>${name}</code> and {@code \$}. */
final class Replacement {
    private static final Pattern PART =
            Pattern.compile("\\$(\\d+)|\\$\\{(\\p{Alpha}\\p{Alnum}*)}|\\\\(.)|([^$\\\\]+)|.", Pattern.DOTALL);

    private sealed interface Part {}

    private record Plain(Text text) implements Part {}

    private record Group(int number) implements Part {}

    /** It is an error only once there is a match to replace. */
    private record Fault(String complaint) implements Part {}

    private final List<Part> parts = new ArrayList<>();

    /** For the groups of the matcher's pattern. */
    Replacement(String text, Matcher matcher) {
        for (MatchResult part : PART.matcher(text).results().toList()) {
            if (part.group(1) != null) {
                addNumbered(part.group(1), matcher.groupCount());
            } else if (part.group(2) != null) {
                Integer number = matcher.namedGroups().get(part.group(2));
                parts.add(number == null ? new Fault("no group has the name " + part.group(2)) : new Group(number));
            } else if (part.group(3) != null || part.group(4) != null) {
                parts.add(new Plain(Text.of(Objects.requireNonNullElse(part.group(3), part.group()))));
            } else {
                parts.add(new Fault(part.group().equals("$") ? "a group must follow $" : "a character must follow \\"));
            }
        }
    }

    boolean isValid() {
        return parts.stream().noneMatch(Fault.class::isInstance);
    }

    /** Adds it to the row's result, for the matcher's present match. */
    void append(Cursor row, Regex regex, Matcher matcher) {
        for (int i = 0; i < parts.size(); i++) {
            switch (parts.get(i)) {
                case Plain(Text text) -> row.append(text);
                case Group(int number) -> regex.append(row, matcher.start(number), matcher.end(number));
                case Fault(String complaint) ->
                    row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "has a bad replacement: " + complaint);
            }
        }
    }

    /** After the first, digits belong to the number only while there is such a group. */
    private void addNumbered(String digits, int groups) {
        int length = 1;
        while (length < digits.length() && Long.parseLong(digits, 0, length + 1, 10) <= groups) {
            length++;
        }
        int number = Integer.parseInt(digits, 0, length, 10);
        parts.add(number <= groups ? new Group(number) : new Fault("there is no group " + number));
        parts.add(new Plain(Text.of(digits.substring(length))));
    }
}
