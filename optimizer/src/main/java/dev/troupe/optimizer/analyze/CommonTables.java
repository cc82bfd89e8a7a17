package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Analyzes WITH. Each use of a definition is a plan of its own, unless the uses might then disagree. */
final class CommonTables {
    private CommonTables() {}

    static Analyzed with(Relation.With with, Environment environment) {
        return with(with.definitions(), environment, inner -> Relations.analyze(with.body(), inner));
    }

    static Analyzed with(
            List<Relation.Aliased> written, Environment environment, Function<Environment, Analyzed> body) {
        Set<String> names = new HashSet<>();
        Environment inner = environment;
        List<Definition> definitions = new ArrayList<>();
        for (Relation.Aliased query : written) {
            if (!names.add(Scope.key(query.alias()))) {
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY, "WITH defines `" + query.alias() + "` twice.", query.origin());
            }
            definitions.add(new Definition(query, inner));
            inner = inner.defining(query.alias(), definitions.getLast()::use);
        }
        Analyzed result = body.apply(inner);
        if (definitions.stream().anyMatch(Definition::needsSharing)) {
            definitions.stream().filter(Definition::needsSharing).toList().forEach(Definition::share);
            result = body.apply(inner);
        }
        for (Definition definition : definitions.reversed()) {
            result = definition.around(result);
        }
        return result;
    }

    private static final class Definition {
        private final Relation.Aliased query;

        /** That of the place where it is defined, which has the earlier definitions. */
        private final Environment environment;

        private int uses;
        private boolean varies;
        private int shareId;
        private @Nullable Analyzed producer;

        Definition(Relation.Aliased query, Environment environment) {
            this.query = query;
            this.environment = environment;
        }

        Analyzed use() {
            if (producer != null) {
                List<Field> fields = producer.scope().fields().stream()
                        .map(field -> field.withColumn(environment.analysis().columnFor(field.column(), field.name())))
                        .toList();
                Scope scope = new Scope(fields);
                return new Analyzed(new SharedRead(shareId, scope.columns()), scope);
            }
            Analyzed result = Relations.analyze(query, environment);
            if (++uses == 2) {
                varies = query.input() instanceof Relation.Once
                        || Plans.anyMatch(result.plan(), plan -> !Plans.isDeterministic(plan));
            }
            return result;
        }

        /** Whether the uses might see different rows, such as random ones. */
        boolean needsSharing() {
            return varies;
        }

        void share() {
            shareId = environment.analysis().ids().share();
            producer = Relations.analyze(query, environment);
        }

        Analyzed around(Analyzed body) {
            if (uses == 0) {
                // A mistake in a definition is an error even if nothing names it.
                use();
            }
            return producer == null
                    ? body
                    : body.withPlan(
                            new Share(shareId, producer.plan(), producer.scope().columns(), body.plan()));
        }
    }
}
