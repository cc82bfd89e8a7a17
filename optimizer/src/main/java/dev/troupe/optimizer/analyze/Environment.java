package dev.troupe.optimizer.analyze;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the names mean at one place in a query.
 *
 * @param views the temporary views, by lower-case name
 * @param schema where tables are looked for
 * @param definitions the innermost common table expression in sight
 * @param outer the clause in which this subquery stands
 */
record Environment(
        Analysis analysis,
        Map<String, Relation> views,
        String schema,
        @Nullable Definition definitions,
        @Nullable Binder outer) {

    /**
     * A common table expression.
     *
     * @param use makes a plan with ids of its own
     * @param earlier the next one outwards
     */
    record Definition(
            String name, Supplier<Analyzed> use, @Nullable Definition earlier) {}

    Environment defining(String name, Supplier<Analyzed> use) {
        return new Environment(analysis, views, schema, new Definition(name, use, definitions), outer);
    }

    /** The names that {@code t.*} stands for, or null unless {@code t} is an input or a struct of an outer query and not of {@code own}. */
    @Nullable
    List<Expr> expandOuter(Expr.Star star, Scope own) {
        if (outer == null || star.qualifier().isEmpty() || own.hasInput(star.qualifier())) {
            return null;
        }
        return outer.resolver().visibleScopes().stream()
                .filter(scope -> scope.hasInput(star.qualifier()))
                .findFirst()
                .map(scope -> scope.expand(star).stream()
                        .<Expr>map(field -> new Expr.Name(
                                Stream.concat(field.qualifier().stream(), Stream.of(field.name()))
                                        .toList(),
                                star.origin()))
                        .toList())
                .or(() -> Structs.isOfStruct(star, own, analysis)
                        ? Optional.empty()
                        : outer.resolver().visibleScopes().stream()
                                .filter(scope -> Structs.isOfStruct(star, scope, analysis))
                                .findFirst()
                                .map(scope -> Structs.expand(star, scope, analysis)))
                .orElse(null);
    }

    Environment inside(Binder clause) {
        return new Environment(analysis, views, schema, definitions, clause);
    }

    /** For the query behind a view, which sees nothing of the query that names it. */
    Environment ofView() {
        return new Environment(analysis, views, schema, null, null);
    }

    Environment within(Relation.Pinned pinned) {
        return new Environment(analysis, pinned.views(), pinned.schema(), definitions, outer);
    }

    /** The common table expressions in sight, from the innermost outwards. */
    Stream<Definition> visibleDefinitions() {
        return Stream.iterate(definitions, Objects::nonNull, Definition::earlier);
    }
}
