package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Hint;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names that DataFrame calls take as strings: parts between dots, in backticks if they hold a dot themselves. */
final class Names {
    private static final Pattern PART = Pattern.compile("\\G(?:`((?:[^`]|``)*+)`|([^.`]++))(\\.|\\z)");

    private Names() {}

    static List<String> parts(String name) {
        List<String> parts = new ArrayList<>();
        for (Matcher part = PART.matcher(name); part.find(); ) {
            parts.add(part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"));
            if (part.group(3).isEmpty()) {
                return List.copyOf(parts);
            }
        }
        throw new TroupeException(
                ErrorCode.PARSE_SYNTAX_ERROR,
                "'" + name + "' is not a name. Put a part that holds a dot between backticks.",
                Origin.caller());
    }

    /** A column, {@code *} or {@code table.*}. */
    static Expr column(String name) {
        List<String> parts = parts(name);
        boolean star = parts.getLast().equals("*") && !name.endsWith("`");
        return star
                ? new Expr.Star(List.copyOf(parts.subList(0, parts.size() - 1)), Origin.caller())
                : new Expr.Name(parts, Origin.caller());
    }

    /** A parameter of {@link DataFrame#hint}. */
    static Hint.Argument hintArgument(Object parameter) {
        return switch (parameter) {
            case Integer count -> new Hint.Count(count);
            case Long count -> new Hint.Count(count);
            case String name -> new Hint.Name(parts(name));
            case Column column when column.expr() instanceof Expr.Name name -> new Hint.Name(name.parts());
            default ->
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "A hint takes whole numbers and names, and " + parameter + " is neither.",
                        Origin.caller());
        };
    }

    /** The name that is exactly {@code text}, dots and all. */
    static Expr exactly(String text) {
        return new Expr.Name(List.of(text), Origin.caller());
    }
}
