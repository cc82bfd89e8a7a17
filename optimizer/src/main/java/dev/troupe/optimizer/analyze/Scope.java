package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.syntax.Expr;
import dev.troupe.text.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a relation by name, whatever its case. */
final class Scope {
    /**
     * The input of a projection. A filter or a sort above the projection can still name its columns.
     *
     * @param grouping the aggregation between the two, if there is one
     */
    record Below(Scope scope, @Nullable Grouping grouping) {}

    private final List<Field> fields;
    private final List<Field> hidden;
    private final @Nullable Below below;

    // Most scopes are never asked, so these are built on demand.
    private @Nullable Map<String, List<Field>> byName;
    private @Nullable Set<ColumnRef> allColumns;

    /** A scope whose {@code hidden} fields are the keys that a USING join merged: {@code *} leaves those out. */
    Scope(List<Field> fields, List<Field> hidden, @Nullable Below below) {
        this.fields = new ArrayList<>(fields);
        this.hidden = hidden;
        this.below = below;
    }

    Scope(List<Field> fields) {
        this(fields, List.of(), null);
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    List<Field> fields() {
        return fields;
    }

    List<Field> hidden() {
        return hidden;
    }

    @Nullable
    Below below() {
        return below;
    }

    List<ColumnRef> columns() {
        return fields.stream().map(Field::column).toList();
    }

    /** The scope of a projection of this one. */
    Scope project(List<Field> outputs) {
        return new Scope(outputs, List.of(), new Below(this, null));
    }

    /** Adds a field, for the aliases of a select list, which come into sight one by one. */
    void add(Field field) {
        fields.add(field);
        allColumns = null;
        if (byName != null) {
            index(field, byName);
        }
    }

    /** The one column that {@code name} stands for, if any. */
    @Nullable
    Field find(List<String> name, Origin origin) {
        List<Field> matches = findAll(name);
        if (matches.isEmpty()) {
            return null;
        }
        Field first = matches.getFirst();
        for (Field other : matches) {
            if (!other.column().equals(first.column())) {
                throw new TroupeException(
                        ErrorCode.AMBIGUOUS_REFERENCE,
                        "`%s` is ambiguous: it could be %s."
                                .formatted(
                                        String.join(".", name),
                                        Stream.of(first, other)
                                                .map(Field::qualifiedName)
                                                .collect(Collectors.joining("` or `", "`", "`"))),
                        origin);
            }
        }
        return first;
    }

    List<Field> findAll(List<String> name) {
        if (byName == null) {
            byName = HashMap.newHashMap(fields.size());
            for (Field field : fields) {
                index(field, byName);
            }
        }
        List<Field> named = byName.getOrDefault(key(name.getLast()), List.of());
        if (name.size() == 1) {
            return named;
        }
        List<String> qualifier = name.subList(0, name.size() - 1);
        List<Field> visible =
                named.stream().filter(field -> field.isIn(qualifier)).toList();
        return visible.isEmpty()
                ? hidden.stream()
                        .filter(field -> field.name().equalsIgnoreCase(name.getLast()) && field.isIn(qualifier))
                        .toList()
                : visible;
    }

    List<Field> expand(Expr.Star star) {
        List<Field> all = qualifiedBy(star);
        if (star.except().isEmpty()) {
            return all;
        }
        Scope listed = new Scope(all);
        Set<Field> excepted = new HashSet<>();
        for (Expr.Name name : star.except()) {
            Field field = listed.find(name.parts(), name.origin());
            if (field == null) {
                throw unresolved(name.parts(), List.of(listed), name.origin());
            }
            if (!excepted.add(field)) {
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY, "EXCEPT names `" + field.name() + "` twice.", name.origin());
            }
        }
        return all.stream().filter(field -> !excepted.contains(field)).toList();
    }

    private List<Field> qualifiedBy(Expr.Star star) {
        if (star.qualifier().isEmpty()) {
            return fields;
        }
        List<Field> matches =
                all().filter(field -> field.isIn(star.qualifier())).toList();
        if (matches.isEmpty()) {
            String table = String.join(".", star.qualifier());
            List<String> tables = fields.stream()
                    .flatMap(field -> field.qualifier().stream())
                    .distinct()
                    .toList();
            throw new TroupeException(
                    ErrorCode.UNRESOLVED_COLUMN,
                    "No input is called `" + table + "`." + Suggestions.didYouMean(table, tables),
                    star.origin());
        }
        return matches;
    }

    /** Whether a table or a subquery here has this name. */
    boolean hasInput(List<String> qualifier) {
        return all().anyMatch(field -> field.isIn(qualifier));
    }

    boolean has(ColumnRef column) {
        if (allColumns == null) {
            allColumns = all().map(Field::column).collect(Collectors.toSet());
        }
        return allColumns.contains(column);
    }

    /** The error for a name that none of {@code scopes} has. */
    static TroupeException unresolved(List<String> name, List<Scope> scopes, Origin origin) {
        List<Field> fields = scopes.stream().flatMap(Scope::all).toList();
        String text = String.join(".", name);
        String hint = Suggestions.didYouMean(
                text,
                fields.stream()
                        .map(name.size() > 1 ? Field::qualifiedName : Field::name)
                        .toList());
        if (hint.isEmpty()) {
            hint = fields.stream()
                    .filter(field -> field.name().equalsIgnoreCase(name.getLast()))
                    .findFirst()
                    .map(field -> " Did you mean `" + field.qualifiedName() + "`?")
                    .orElse("");
        }
        return new TroupeException(ErrorCode.UNRESOLVED_COLUMN, "There is no column `" + text + "`." + hint, origin);
    }

    private Stream<Field> all() {
        return Stream.concat(hidden.stream(), fields.stream());
    }

    private static void index(Field field, Map<String, List<Field>> index) {
        index.computeIfAbsent(key(field.name()), _ -> new ArrayList<>(1)).add(field);
    }
}
