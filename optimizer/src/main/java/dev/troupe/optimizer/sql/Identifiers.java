package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads {@code IDENTIFIER('a.b')}, which makes a name of constant text or of a parameter. The text is never more than a name. */
final class Identifiers {
    static final String FUNCTION = "identifier";

    private Identifiers() {}

    static List<String> name(List<Expr> arguments, Origin origin) {
        String text = arguments.size() == 1 ? text(arguments.getFirst()) : null;
        if (text == null) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "IDENTIFIER takes a string: a constant, a parameter, or several joined by ||.",
                    origin);
        }

        try {
            return new Source(text, Map.of())
                    .parser().wholeName().anyName().stream().map(Names::of).toList();
        } catch (TroupeException _) {
            throw new TroupeException(
                    ErrorCode.PARSE_SYNTAX_ERROR,
                    "'" + text + "' is not a name. Put backticks around each part that is not a plain word.",
                    origin);
        }
    }

    private static @Nullable String text(Expr expression) {
        if (expression instanceof Expr.Call call && call.name().equals("concat")) {
            List<String> parts = call.arguments().stream()
                    .map(Identifiers::text)
                    .filter(Objects::nonNull)
                    .toList();
            return parts.size() < call.arguments().size() ? null : String.join("", parts);
        }
        return expression instanceof Expr.Literal(String text, var _) ? text : null;
    }
}
