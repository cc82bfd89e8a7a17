package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.syntax.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that the names of one clause mean. A name that the clause's own scopes lack is looked for in the queries
 * around it, and then correlates each subquery in between.
 */
final class Resolver {
    private final Analysis analysis;
    private final List<Scope> scopes;
    private final @Nullable Scope lateralAliases;
    private final @Nullable Resolver outer;

    /** The parameters of the lambdas around the expression that is being bound, the innermost first. */
    private final Deque<Scope> lambdas = new ArrayDeque<>();

    /** The columns of other clauses that this expression has read so far, with their owners. */
    private final Map<ColumnRef, Resolver> outerColumns = new LinkedHashMap<>();

    private boolean readsOwnColumn;

    /** What the subquery that is being analyzed reads of this clause's columns, and of those further out. */
    private final List<ColumnRef> correlation = new ArrayList<>();

    /**
     * Makes the resolver of a clause.
     *
     * @param scopes where names are looked up, in this order
     * @param lateralAliases that one of {@code scopes} which holds the earlier items of a select list
     */
    Resolver(Environment environment, List<Scope> scopes, @Nullable Scope lateralAliases) {
        this.scopes = scopes;
        this.lateralAliases = lateralAliases;
        analysis = environment.analysis();
        outer = environment.outer() == null ? null : environment.outer().resolver();
    }

    /** The clause's own scopes, without the lateral aliases. */
    List<Scope> inputScopes() {
        return scopes.stream().filter(scope -> !scope.equals(lateralAliases)).toList();
    }

    /** The clause's own scopes, and then those of the queries around it. */
    List<Scope> visibleScopes() {
        return outer == null
                ? scopes
                : Stream.concat(scopes.stream(), outer.visibleScopes().stream()).toList();
    }

    /** As in ORDER BY, where a name in the text of a key may mean a result column instead. */
    boolean isAboveSelectList() {
        return lateralAliases == null && scopes.getFirst().below() != null;
    }

    void enterLambda(Scope parameters) {
        lambdas.push(parameters);
    }

    void leaveLambda() {
        lambdas.pop();
    }

    boolean isInLambda() {
        return !lambdas.isEmpty();
    }

    /** The parameter of a lambda, or a field of it. */
    @Nullable
    Expression parameter(Expr.Name name) {
        List<String> fields = name.parts().subList(1, name.parts().size());
        for (Scope parameters : lambdas) {
            Field parameter = parameters.find(name.parts().subList(0, 1), name.origin());
            if (parameter != null) {
                Expression value = Structs.fields(parameter.column(), fields, analysis, name.origin());
                analysis.names()
                        .spell(
                                name,
                                "namedlambdavariable()"
                                        + fields.stream()
                                                .map(part -> "." + part)
                                                .collect(Collectors.joining()));
                return value;
            }
        }
        return null;
    }

    /** A column, or a field of one. */
    @Nullable
    Expression column(Expr.Name name) {
        Expression value = column(name, true);
        // The second try is for its error, which tells the field that is missing.
        return value == null && name.parts().size() > 1 ? column(name, false) : value;
    }

    /** The column of a DataFrame. */
    ColumnRef tagged(Expr.TaggedName name) {
        ColumnRef column = lookUp(name, scope -> analysis.tags().find(name, scope));
        if (column != null) {
            return column;
        }
        if (scopes.stream()
                .allMatch(scope -> scope.findAll(List.of(name.name())).isEmpty())) {
            throw Scope.unresolved(List.of(name.name()), visibleScopes(), name.origin());
        }
        throw new TroupeException(
                ErrorCode.UNRESOLVED_COLUMN,
                "The column `%s` here is not that of the DataFrame it was taken from. Write col(\"%1$s\") to mean this one."
                        .formatted(name.name()),
                name.origin());
    }

    /** The columns of the clause's input that a star stands for. */
    List<Field> expand(Expr.Star star) {
        readsOwnColumn = true;
        return scopes.getFirst().expand(star);
    }

    boolean readsOnlyOuterColumns() {
        return !readsOwnColumn && !outerColumns.isEmpty();
    }

    boolean readsColumnOf(Resolver owner) {
        return outerColumns.containsValue(owner);
    }

    void readOuter(ColumnRef column, Resolver owner) {
        outerColumns.put(column, owner);
    }

    /** Makes each outer column that was read part of the correlation of each subquery between here and its owner. */
    void endExpression() {
        outerColumns.forEach((column, owner) -> {
            Resolver clause = this;
            while (!clause.equals(owner)) {
                clause = Objects.requireNonNull(clause.outer);
                clause.correlation.add(column);
            }
        });
        outerColumns.clear();
    }

    /** The outer columns that a subquery of this clause has read, as often as it did. */
    List<ColumnRef> endSubquery() {
        List<ColumnRef> read = List.copyOf(correlation);
        correlation.clear();
        return read;
    }

    /** The longest start of the name that is a column wins, and the rest are fields of it. */
    private @Nullable Expression column(Expr.Name name, boolean mustHaveFields) {
        List<String> parts = name.parts();
        for (int length = parts.size(); length > 0; length--) {
            List<String> start = parts.subList(0, length);
            List<String> rest = parts.subList(length, parts.size());
            ColumnRef column = lookUp(name, scope -> {
                Field field = scope.find(start, name.origin());
                return field != null
                                && mustHaveFields
                                && !Structs.has(field.column().type(), rest)
                        ? null
                        : field;
            });
            if (column != null) {
                if (!rest.isEmpty()) {
                    analysis.names().spellPath(name, parts.subList(length - 1, parts.size()));
                }
                return Structs.fields(column, rest, analysis, name.origin());
            }
        }
        return null;
    }

    private @Nullable ColumnRef lookUp(Expr name, Function<Scope, @Nullable Field> finder) {
        for (Resolver clause = this; clause != null; clause = clause.outer) {
            for (Scope scope : clause.scopes) {
                Field field = finder.apply(scope);
                if (field == null) {
                    continue;
                }
                if (clause.equals(this)) {
                    readsOwnColumn = true;
                } else {
                    readOuter(field.column(), clause);
                    analysis.names().spellOuter(field);
                }
                if (scope.equals(lateralAliases)) {
                    analysis.names().spell(name, "lateralAliasReference(" + field.name() + ")");
                }
                return field.column();
            }
        }
        return null;
    }
}
