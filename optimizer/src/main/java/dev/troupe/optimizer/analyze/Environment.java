package dev.troupe.optimizer.analyze;

import dev.troupe.syntax.Relation;
import java.util.Map;
import java.util.Objects;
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

    /** A common table expression. Its environment is that of the place where it is defined, which has the earlier ones. */
    static final class Definition {
        private final Relation.Aliased query;
        private final Environment environment;
        private boolean used;

        private Definition(Relation.Aliased query, Environment environment) {
            this.query = query;
            this.environment = environment;
        }

        /** A plan with ids of its own. */
        Analyzed analyze() {
            used = true;
            return Relations.analyze(query, environment);
        }

        String name() {
            return query.alias();
        }

        boolean isUsed() {
            return used;
        }
    }

    Environment defining(Relation.Aliased query) {
        return new Environment(analysis, views, schema, new Definition(query, this), outer);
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
        return Stream.iterate(definitions, Objects::nonNull, definition -> definition.environment.definitions);
    }
}
