package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.BoundaryContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WindowContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WindowDefinitionContext;
import dev.troupe.syntax.Over;
import dev.troupe.text.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads OVER, with the names that WINDOW defines for one query block. */
final class WindowReader {
    private final Source source;
    private final ExpressionReader expressions;
    private final Map<String, WindowContext> named = new HashMap<>();

    WindowReader(List<WindowDefinitionContext> definitions, Source source, ExpressionReader expressions) {
        this.source = source;
        this.expressions = expressions;
        for (WindowDefinitionContext definition : definitions) {
            if (named.put(Names.lowerCase(definition.anyName()), definition.window()) != null) {
                throw source.invalid("WINDOW defines `" + Names.of(definition.anyName()) + "` twice.", definition);
            }
        }
    }

    Over over(WindowContext written) {
        WindowContext window = written;
        for (int steps = 0; window.bareName() != null; steps++) {
            String name = Names.lowerCase(window.bareName());
            WindowContext next = named.get(name);
            if (next == null || steps > named.size()) {
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY,
                        "No WINDOW clause defines `" + name + "`."
                                + Suggestions.didYouMean(
                                        name,
                                        named.keySet().stream()
                                                .filter(other -> !other.equals(name))
                                                .toList()),
                        source.origin(window));
            }
            window = next;
        }
        return new Over(
                expressions.expressions(window.expression()),
                expressions.sortKeys(window.sortKey()),
                window.boundary().isEmpty() ? null : extent(window));
    }

    private Over.Extent extent(WindowContext window) {
        return new Over.Extent(
                window.RANGE() != null,
                boundary(window.boundary(0)),
                window.BETWEEN() == null ? Over.Boundary.CURRENT : boundary(window.boundary(1)));
    }

    private Over.Boundary boundary(BoundaryContext boundary) {
        if (boundary.CURRENT() != null) {
            return Over.Boundary.CURRENT;
        }
        return new Over.Boundary(
                boundary.PRECEDING() != null ? Over.Side.PRECEDING : Over.Side.FOLLOWING,
                boundary.value() == null ? null : expressions.value(boundary.value()));
    }
}
