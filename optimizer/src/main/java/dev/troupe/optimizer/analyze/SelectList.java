package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.GroupingSets;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyzes a select list, with its GROUP BY and HAVING. */
final class SelectList {
    /** An entry of the list: an expression, or one of the fields that a star stands for. */
    private record Item(Expr written, @Nullable Field expanded) {
        Bound bind(Binder binder) {
            return expanded == null ? binder.bind(written) : new Bound(expanded.column(), Origins.of(written));
        }
    }

    private final Analyzed input;
    private final Environment environment;
    private final Analysis analysis;
    private final List<Item> items;
    private final Grouping grouping;

    private SelectList(List<Expr> written, Analyzed input, Environment environment) {
        this.input = input;
        this.environment = environment;
        analysis = environment.analysis();
        items = expand(written);
        grouping = new Grouping(input, analysis);
    }

    static Analyzed select(Relation.Select select, Analyzed input, Environment environment) {
        TimeWindows windows = new TimeWindows(environment);
        List<Expr> groupBy = windows.replaced(select.groupBy());
        List<Expr> items = windows.replaced(select.items());
        SelectList list = new SelectList(windows.hiddenFromStars(items), windows.addedTo(input), environment);
        if (groupBy.size() == 1
                && Clauses.isAll(groupBy.getFirst(), input.scope())
                && aliases(list.items).stream().noneMatch(alias -> alias.name().equalsIgnoreCase("all"))) {
            list.groupBy(list.keysOfAll());
        } else if (groupBy.size() == 1 && groupBy.getFirst() instanceof Expr.Grouping(GroupingSets sets)) {
            list.groupBy(sets, key -> List.of(list.key(key)));
        } else {
            list.groupBy(groupBy.stream().map(list::key).toList());
        }
        return list.build(!groupBy.isEmpty(), select.having());
    }

    static Analyzed grouped(Relation.Grouped grouped, Analyzed input, Environment environment) {
        TimeWindows windows = new TimeWindows(environment);
        List<Expr> written = windows.replaced(grouped.keys());
        GroupingSets sets =
                written.size() == 1 && written.getFirst() instanceof Expr.Grouping(GroupingSets only) ? only : null;
        List<Expr> keys = sets == null ? written : sets.keys();
        List<Expr> items = Stream.concat(keys.stream(), windows.replaced(grouped.aggregates()).stream())
                .toList();
        SelectList list = new SelectList(items, windows.addedTo(input), environment);
        if (sets == null) {
            list.groupBy(list.expand(keys));
        } else {
            list.groupBy(sets, key -> list.expand(List.of(key)));
        }
        return list.build(true, null);
    }

    private List<Item> expand(List<Expr> written) {
        List<Item> expanded = new ArrayList<>();
        for (Expr expression : written) {
            Expr item = analysis.parsed(expression);
            List<Expr> outer = item instanceof Expr.Star star ? environment.expandOuter(star, input.scope()) : null;
            if (outer != null) {
                expanded.addAll(expand(outer));
                continue;
            }
            List<Expr> parts = item instanceof Expr.Star star ? Structs.expand(star, input.scope(), analysis) : null;
            if (parts != null) {
                parts.forEach(part -> expanded.add(new Item(part, null)));
                continue;
            }
            List<Field> fields = switch (item) {
                case Expr.Star star -> input.scope().expand(star);
                case Expr.TaggedName name
                when DataFrameTags.isStar(name) -> analysis.tags().findAll(name, input.scope());
                default -> null;
            };
            if (fields == null) {
                expanded.add(new Item(item, null));
            } else {
                fields.forEach(field -> expanded.add(new Item(item, field)));
            }
        }
        return expanded;
    }

    /** What a key of GROUP BY stands for: a position, or a name that no input has, is that item. */
    private Item key(Expr key) {
        if (key instanceof Expr.Literal(Integer position, var _)) {
            return Clauses.at(
                    position,
                    items,
                    "GROUP BY",
                    items.isEmpty()
                            ? Origin.UNKNOWN
                            : Origins.of(items.getLast().written()));
        }
        if (key instanceof Expr.Name name
                && name.parts().size() == 1
                && input.scope().findAll(name.parts()).isEmpty()) {
            for (Item item : items) {
                if (name(item).equalsIgnoreCase(name.parts().getFirst())) {
                    return item;
                }
            }
        }
        return new Item(key, null);
    }

    /** The items that have no aggregate. A generator works on the groups, so its arguments stand for it. */
    private List<Item> keysOfAll() {
        List<Item> keys = new ArrayList<>();
        List<Expr.Alias> earlier = new ArrayList<>();
        for (Item item : items) {
            Expr.Call generator = Generation.callOf(item.written(), analysis);
            (generator == null ? List.of(item) : expand(generator.arguments()))
                    .stream().filter(each -> isKeyOfAll(each, earlier)).forEach(keys::add);
            earlier.addAll(aliases(List.of(item)));
        }
        return keys;
    }

    private boolean isKeyOfAll(Item item, List<Expr.Alias> earlier) {
        Grouping trial = new Grouping(input, analysis);
        Windows windows = new Windows(analysis);
        item.bind(new Binder(environment, "the select list", List.of(input.scope()), trial, null)
                .allowing(windows)
                .expanding(earlier));
        return !trial.hasAggregates() && windows.isEmpty();
    }

    private static List<Expr.Alias> aliases(List<Item> items) {
        return items.stream()
                .map(Item::written)
                .filter(Expr.Alias.class::isInstance)
                .map(Expr.Alias.class::cast)
                .toList();
    }

    private List<ColumnRef> groupBy(List<Item> keys) {
        Binder binder = new Binder(environment, "GROUP BY", input.scope()).expanding(aliases(items));
        List<ColumnRef> columns = new ArrayList<>();
        for (Item key : keys) {
            Bound value = key.bind(binder);
            columns.add(grouping.addKey(
                    key.written() instanceof Expr.Alias alias ? alias.value() : key.written(), value, name(key)));
        }
        return columns;
    }

    private void groupBy(GroupingSets sets, Function<Expr, List<Item>> meaning) {
        Map<Expr, List<ColumnRef>> columns = new HashMap<>();
        Function<Expr, List<ColumnRef>> columnsOf =
                key -> columns.computeIfAbsent(key, _ -> groupBy(meaning.apply(key)));
        Set<ColumnRef> keys =
                sets.keys().stream().map(columnsOf).flatMap(List::stream).collect(Collectors.toSet());
        List<Set<ColumnRef>> bound = sets.sets().stream()
                .map(set -> set.stream().map(columnsOf).flatMap(List::stream).collect(Collectors.toSet()))
                .toList();
        if (!bound.stream().allMatch(keys::containsAll)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "A grouping set has a key that is not listed before GROUPING SETS.",
                    sets.origin());
        }
        grouping.useSets(bound, sets.origin());
    }

    private Analyzed build(boolean grouped, @Nullable Expr having) {
        ResultColumns results = bindItems();
        Bound condition = having == null ? null : having(having, results.ungeneratedFields());
        Grouping groups = grouped || having != null || grouping.hasAggregates() ? grouping : null;
        PlanBuilder builder = new PlanBuilder(groups == null ? input.plan() : groups.plan(), analysis);
        results.place(builder, groups, condition);
        Scope scope = new Scope(results.fields(), List.of(), new Scope.Below(input.scope(), groups));
        return new Analyzed(builder.build(scope.columns()), scope);
    }

    private ResultColumns bindItems() {
        Windows windows = new Windows(analysis);
        ResultColumns results = new ResultColumns(windows);
        Scope aliases = results.aliases();
        Binder binder = new Binder(environment, "the select list", List.of(input.scope(), aliases), grouping, aliases)
                .allowing(windows);
        for (Item item : items) {
            Generation generation = Generation.of(item.written(), binder, analysis);
            if (generation != null) {
                results.add(generation);
            } else {
                Bound bound = item.bind(binder);
                boolean isAlias = item.written() instanceof Expr.Alias
                        || (item.written() instanceof Expr.Name && bound.value() instanceof Call);
                results.add(field(item, bound.value()), bound, isAlias);
            }
        }
        return results;
    }

    /** A name here is first a column that is grouped by, then a result column, then any column of the input. */
    private Bound having(Expr having, List<Field> results) {
        Scope keys = new Scope(input.scope().fields().stream()
                .flatMap(field -> Stream.ofNullable(grouping.keyFor(field.column()))
                        .map(key -> new Field(field.qualifier(), field.name(), key)))
                .toList());
        Bound bound = new Binder(
                        environment, "HAVING", List.of(keys, new Scope(results), input.scope()), grouping, null)
                .bind(having);
        // Unlike WHERE, it takes whatever can be cast.
        return new Bound(
                analysis.cast(bound.value(), Primitive.BOOLEAN, bound.origin()), bound.subqueries(), bound.origin());
    }

    private Field field(Item item, Expression value) {
        if (grouping.sortsMapsOf(value)) {
            return new Field(name(item), analysis.columnFor(value, name(item)));
        }
        if (item.expanded() != null) {
            return item.expanded();
        }
        String name = name(item);
        Field named = switch (item.written()) {
            case Expr.Name column -> input.scope().find(column.parts(), column.origin());
            case Expr.TaggedName column -> analysis.tags().find(column, input.scope());
            default -> null;
        };
        if (named != null && named.column().equals(value)) {
            return new Field(
                    named.qualifier(), item.written() instanceof Expr.Name ? name : named.name(), named.column());
        }
        return new Field(
                name,
                value instanceof ColumnRef column
                                && grouping.computes(column)
                                && column.name().equals(name)
                        ? column
                        : analysis.columnFor(value, name));
    }

    private String name(Item item) {
        return item.expanded() != null
                ? item.expanded().name()
                : analysis.names().of(item.written());
    }
}
