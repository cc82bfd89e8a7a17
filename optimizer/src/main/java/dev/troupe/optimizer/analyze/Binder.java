package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.UserFunctions;
import dev.troupe.columnar.function.nested.AccessFunctions;
import dev.troupe.columnar.function.nested.ArrayFunctions;
import dev.troupe.columnar.function.nested.Generators;
import dev.troupe.optimizer.analyze.Subquery.Correlated;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.udf.UserFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. A name that the clause's own scopes lack is looked for in the queries around it. */
final class Binder {
    private static final Set<String> WITHOUT_PARENTHESES = Set.of("current_date", "current_timestamp");

    private static final Set<String> CURRENT_SCHEMA = Set.of("current_schema", "current_database");

    private final Environment environment;
    private final Analysis analysis;
    private final String clause;
    private final List<Scope> scopes;
    private final @Nullable Grouping grouping;
    private final @Nullable Scope lateralAliases;

    private @Nullable Windows windows;
    private List<Expr.Alias> items = List.of();

    // What the expression that is being bound has met so far.
    private final List<Subquery> subqueries = new ArrayList<>();
    private final Map<ColumnRef, Binder> outerColumns = new LinkedHashMap<>();
    private boolean readsOwnColumn;
    /** The parameters of the lambdas around it, the innermost first. */
    private final Deque<Scope> lambdas = new ArrayDeque<>();

    /** What the subquery that is being analyzed reads of this clause's columns, and of those further out. */
    private final List<ColumnRef> correlation = new ArrayList<>();

    /** For a clause that allows no aggregate functions. */
    Binder(Environment environment, String clause, Scope scope) {
        this(environment, clause, List.of(scope), null, null);
    }

    /**
     * Makes a binder for any clause.
     *
     * @param scopes where names are looked up, in this order
     * @param grouping what takes the aggregate functions, if the clause allows any
     * @param lateralAliases that one of {@code scopes} which holds the earlier items of a select list
     */
    Binder(
            Environment environment,
            String clause,
            List<Scope> scopes,
            @Nullable Grouping grouping,
            @Nullable Scope lateralAliases) {
        this.environment = environment;
        this.analysis = environment.analysis();
        this.clause = clause;
        this.scopes = scopes;
        this.grouping = grouping;
        this.lateralAliases = lateralAliases;
    }

    /** Lets the clause have window functions, which go to {@code collector}. */
    Binder allowing(Windows collector) {
        windows = collector;
        return this;
    }

    /** Lets a name that is no column stand for the value of that one of these items. */
    Binder expanding(List<Expr.Alias> aliases) {
        items = aliases;
        return this;
    }

    Bound bind(Expr expression) {
        return finish(expression(expression), expression);
    }

    /** The array of the rows that a generator makes. */
    Bound generator(Expr.Call call) {
        return finish(analysis.call(Scope.key(call.name()), arguments(call.arguments()), call.origin()), call);
    }

    Bound condition(Expr expression) {
        return finish(predicate(expression), expression);
    }

    /** Binds an expression that may read no column and hold no subquery. */
    Literal constant(Expr expression) {
        Bound bound = bind(expression);
        if (!bound.value().columns().isEmpty() || !bound.value().isDeterministic()) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "Only a constant can stand in " + clause + ".", bound.origin());
        }
        return Evaluator.fold(bound.value());
    }

    /** Analyzes a query that may read this clause's columns. */
    Correlated correlate(Relation query) {
        Analyzed analyzed = Relations.analyze(query, environment.inside(this));
        Correlated result =
                new Correlated(analyzed, correlation.stream().distinct().toList());
        analysis.names().correlate(query, correlation);
        correlation.clear();
        return result;
    }

    private Bound finish(Expression value, Expr written) {
        outerColumns.forEach(this::reportOutwards);
        Bound bound = new Bound(value, List.copyOf(subqueries), Origins.of(analysis.parsed(written)));
        outerColumns.clear();
        subqueries.clear();
        return bound;
    }

    /** Makes the column part of the correlation of each subquery between here and its owner. */
    private void reportOutwards(ColumnRef column, Binder owner) {
        Binder binder = this;
        while (!binder.equals(owner)) {
            binder = Objects.requireNonNull(binder.environment.outer());
            binder.correlation.add(column);
        }
    }

    private Expression expression(Expr expression) {
        ColumnRef key = grouping == null || !lambdas.isEmpty() || isAboveSelectList()
                ? null
                : grouping.keyWrittenAs(expression);
        if (key != null) {
            return key;
        }
        Expr folded = UserAggregates.expand(expression, analysis.userFunctions());
        if (folded != null) {
            return expression(folded);
        }
        analysis.enterExpression();
        Expression result = switch (expression) {
            case Expr.Literal literal -> Sources.literal(literal.value(), literal.type());
            case Expr.TypedLiteral literal -> typedLiteral(literal, analysis);
            case Expr.Name name -> name(name);
            case Expr.TaggedName name -> taggedName(name);
            case Expr.Alias(Expr.Call call, String name) when Functions.isAggregate(call) -> aggregate(call, name);
            case Expr.Alias alias -> expression(alias.value());
            case Expr.Call call when Functions.isAggregate(call) -> aggregate(call, call.name());
            case Expr.Call call -> call(call);
            case Expr.UserCall call -> userCall(call.function(), call.arguments(), call.origin());
            case Expr.Windowed windowed -> window(windowed);
            case Expr.Grouping sets -> throw misplaced("A list of grouping sets", sets);
            case Expr.Cast cast -> cast(cast.value(), cast.type(), cast.lenient(), cast.origin());
            case Expr.CastToNamed cast ->
                cast(cast.value(), SqlParser.type(cast.type()), cast.lenient(), cast.origin());
            case Expr.Case cases -> cases(cases);
            case Expr.ScalarSubquery scalar ->
                add(Subquery.scalar(correlate(scalar.query()), analysis, scalar.origin()));
            case Expr.Exists exists -> add(Subquery.exists(correlate(exists.query()), analysis));
            case Expr.InSubquery in ->
                add(Subquery.in(arguments(in.values()), correlate(in.query()), analysis, in.origin()));
            case Expr.Sql sql -> expression(analysis.parsed(sql));
            case Expr.Star star -> throw misplaced("`*`", star);
            case Expr.Aliases aliases -> throw misplaced("A list of names", aliases);
            case Expr.Lambda lambda -> throw misplaced("A lambda", lambda);
            case Expr.SortKey sortKey -> throw misplaced("A sort order", sortKey);
        };
        analysis.leave();
        return result;
    }

    /** As in ORDER BY, where a name in the text of a key may mean a result column instead. */
    private boolean isAboveSelectList() {
        return lateralAliases == null && scopes.getFirst().below() != null;
    }

    private Expression predicate(Expr expression) {
        Expression value = expression(expression);
        if (value.type() == Primitive.BOOLEAN) {
            return value;
        }
        return Coercion.implicit(value, Primitive.BOOLEAN, analysis.context(Origins.of(analysis.parsed(expression))));
    }

    static Literal typedLiteral(Expr.TypedLiteral literal, Analysis analysis) {
        return Evaluator.fold(
                analysis.cast(Sources.literal(literal.text(), Primitive.STRING), literal.type(), literal.origin()));
    }

    private Expression name(Expr.Name name) {
        List<String> parts = name.parts();
        for (Scope parameters : lambdas) {
            Field parameter = parameters.find(parts.subList(0, 1), name.origin());
            if (parameter != null) {
                Expression value =
                        Structs.fields(parameter.column(), parts.subList(1, parts.size()), analysis, name.origin());
                analysis.names()
                        .spell(
                                name,
                                "namedlambdavariable()"
                                        + parts.stream()
                                                .skip(1)
                                                .map(part -> "." + part)
                                                .collect(Collectors.joining()));
                return value;
            }
        }
        // The longest start of the name that is a column wins, and the rest are fields of it.
        for (int length = parts.size(); length > 0; length--) {
            List<String> start = parts.subList(0, length);
            ColumnRef column = lookUp(name, scope -> scope.find(start, name.origin()));
            if (column != null && length == parts.size()) {
                return column;
            }
            if (column != null) {
                analysis.names().spellPath(name, parts.subList(length - 1, parts.size()));
                return Structs.fields(column, parts.subList(length, parts.size()), analysis, name.origin());
            }
        }
        String function = Scope.key(name.parts().getFirst());
        if (name.parts().size() == 1 && WITHOUT_PARENTHESES.contains(function)) {
            analysis.names().spell(name, function + "()");
            return analysis.call(function, List.of(), name.origin());
        }
        if (name.parts().size() == 1 && function.equals("grouping__id")) {
            return describeSet(new Expr.Call("grouping_id", List.of(), name.origin()));
        }
        Expression named = parts.size() == 1 ? itemOrKey(parts.getFirst()) : null;
        if (named == null) {
            throw Scope.unresolved(name.parts(), visibleScopes(), name.origin());
        }
        return named;
    }

    private @Nullable Expression itemOrKey(String name) {
        List<Expr.Alias> all = items;
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).name().equalsIgnoreCase(name)) {
                items = all.subList(0, i);
                Expression value = expression(all.get(i).value());
                items = all;
                return value;
            }
        }
        return grouping == null || lateralAliases != null ? null : grouping.keyNamed(name);
    }

    private Expression taggedName(Expr.TaggedName name) {
        if (DataFrameTags.isStar(name)) {
            throw misplaced("`*`", name);
        }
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

    private @Nullable ColumnRef lookUp(Expr name, Function<Scope, @Nullable Field> finder) {
        for (Binder binder = this; binder != null; binder = binder.environment.outer()) {
            for (Scope scope : binder.scopes) {
                Field field = finder.apply(scope);
                if (field == null) {
                    continue;
                }
                if (binder.equals(this)) {
                    readsOwnColumn = true;
                } else {
                    outerColumns.put(field.column(), binder);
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

    List<Scope> visibleScopes() {
        Binder outer = environment.outer();
        return outer == null
                ? scopes
                : Stream.concat(scopes.stream(), outer.visibleScopes().stream()).toList();
    }

    private Expression userCall(UserFunction function, List<Expr> arguments, Origin origin) {
        return UserFunctions.bind(function, arguments(arguments), analysis.context(origin));
    }

    private Expression window(Expr.Windowed windowed) {
        if (windows == null) {
            throw misplaced("A window function", windowed);
        }
        // The windows are computed before the select list, so its aliases are out of sight.
        List<Scope> below =
                scopes.stream().filter(scope -> !scope.equals(lateralAliases)).toList();
        return WindowFunctions.bind(
                windowed,
                new Binder(environment, "a window", below, grouping, lateralAliases).allowing(windows),
                windows,
                analysis);
    }

    /** The aggregate function before an OVER. Its arguments may hold aggregates of the clause's groups. */
    AggregateCall windowAggregate(Expr.Call call, Windows.Use use) {
        AggregateCall bound = AggregateLibrary.bind(
                Scope.key(call.name()),
                Functions.countsRows(call) ? List.of() : arguments(call.arguments()),
                false,
                call.filter() == null ? Literal.TRUE : predicate(call.filter()),
                analysis.context(call.origin()));
        use.operand(finish(Literal.TRUE, call));
        return bound;
    }

    private Expression describeSet(Expr.Call call) {
        Expression value = grouping == null
                ? null
                : grouping.describeSet(
                        Scope.key(call.name()),
                        new Binder(environment, clause, grouping.input()).arguments(call.arguments()),
                        call.origin());
        if (value == null) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "`" + call.name() + "` can only stand above a GROUP BY with ROLLUP, CUBE or GROUPING SETS.",
                    call.origin());
        }
        return value;
    }

    private Expression call(Expr.Call call) {
        if (Functions.describesSet(call)) {
            return describeSet(call);
        }
        UserFunction own = analysis.userFunctions().get(Scope.key(call.name()));
        if (own != null && !call.distinct() && call.filter() == null) {
            return userCall(own, call.arguments(), call.origin());
        }
        if (call.arguments().isEmpty() && CURRENT_SCHEMA.contains(Scope.key(call.name()))) {
            return Sources.literal(environment.schema(), Primitive.STRING);
        }
        String function = Functions.scalarName(call);
        if (Generators.has(function)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "`" + function + "` makes rows, so it can only be a whole item of a select list, or stand in FROM.",
                    call.origin());
        }
        if (function.equals("struct") || function.equals("arrays_zip")) {
            return withFieldNames(function, call);
        }
        if (call.arguments().stream().anyMatch(Expr.Lambda.class::isInstance)) {
            return higherOrder(function, call);
        }
        if (!function.equals("and") && !function.equals("or")) {
            return analysis.call(function, arguments(call.arguments()), call.origin());
        }
        List<Expression> terms = new ArrayList<>();
        for (Expr term : Functions.terms(call)) {
            terms.add(predicate(term));
        }
        return function.equals("and") ? And.of(terms) : Or.of(terms);
    }

    /** Binds a function whose result has a field for each argument, named after it. */
    private Expression withFieldNames(String function, Expr.Call call) {
        boolean struct = function.equals("struct");
        List<String> names = new ArrayList<>();
        List<Expr> written = withoutStructStars(call.arguments());
        for (Expr argument : written) {
            if (argument instanceof Expr.Star star) {
                scopes.getFirst().expand(star).forEach(field -> names.add(field.name()));
            } else {
                names.add(Objects.requireNonNullElse(
                        Structs.fieldName(analysis.parsed(argument)),
                        struct ? "col" + (names.size() + 1) : Integer.toString(names.size())));
            }
        }
        CallContext context = analysis.context(call.origin());
        return struct
                ? AccessFunctions.struct(names, arguments(written), context)
                : ArrayFunctions.zip(names, arguments(written), context);
    }

    private Expression higherOrder(String function, Expr.Call call) {
        List<Expr> values = call.arguments().stream()
                .takeWhile(argument -> !(argument instanceof Expr.Lambda))
                .toList();
        List<Lambda.Unbound> functions = new ArrayList<>();
        for (Expr argument :
                call.arguments().subList(values.size(), call.arguments().size())) {
            if (!(argument instanceof Expr.Lambda lambda)) {
                throw new TroupeException(
                        ErrorCode.DATATYPE_MISMATCH,
                        "The lambdas of `" + function + "` must be its last arguments.",
                        call.origin());
            }
            functions.add(new Lambda.Unbound(lambda.parameters().size(), types -> lambda(lambda, types)));
        }
        return FunctionLibrary.bind(function, arguments(values), functions, analysis.context(call.origin()));
    }

    private Lambda lambda(Expr.Lambda lambda, List<DataType> types) {
        List<String> names = lambda.parameters();
        if (names.size() != types.size()
                || names.stream().map(Scope::key).distinct().count() < names.size()) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "This lambda needs %d parameter(s), with different names.".formatted(types.size()),
                    lambda.origin());
        }
        Scope parameters = new Scope(IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), analysis.ids().column(names.get(i), types.get(i))))
                .toList());
        lambdas.push(parameters);
        Expression body = expression(lambda.body());
        lambdas.pop();
        if (subqueries.stream().anyMatch(subquery -> subquery.reads().stream().anyMatch(parameters::has))) {
            throw misplaced("A subquery that reads a lambda's parameter", lambda);
        }
        return new Lambda(parameters.columns(), body);
    }

    /** The expressions, with the fields of {@code s} in place of each {@code s.*} that is of a struct. */
    private List<Expr> withoutStructStars(List<Expr> written) {
        List<Expr> result = new ArrayList<>(written.size());
        for (Expr expression : written) {
            List<Expr> fields = analysis.parsed(expression) instanceof Expr.Star star
                    ? Structs.expand(star, scopes.getFirst(), analysis)
                    : null;
            result.addAll(fields == null ? List.of(expression) : fields);
        }
        return result;
    }

    private List<Expression> arguments(List<Expr> arguments) {
        List<Expression> bound = new ArrayList<>(arguments.size());
        for (Expr argument : withoutStructStars(arguments)) {
            List<Expr> outer =
                    argument instanceof Expr.Star star ? environment.expandOuter(star, scopes.getFirst()) : null;
            if (outer != null) {
                bound.addAll(arguments(outer));
            } else if (argument instanceof Expr.Star star) {
                readsOwnColumn = true;
                List<Field> fields = scopes.getFirst().expand(star);
                fields.forEach(field -> bound.add(field.column()));
                analysis.names().spell(star, fields.stream().map(Field::name).collect(Collectors.joining(", ")));
            } else {
                bound.add(expression(argument));
            }
        }
        return List.copyOf(bound);
    }

    private ColumnRef aggregate(Expr.Call call, String name) {
        Binder rows = new Binder(
                environment,
                "the arguments of an aggregate function",
                grouping == null ? scopes : List.of(grouping.input()),
                null,
                null);
        List<Expression> arguments = Functions.countsRows(call) ? List.of() : rows.arguments(call.arguments());
        Expr filter = call.filter();
        Expression condition = filter == null ? Literal.TRUE : rows.predicate(filter);
        if (!rows.readsOwnColumn && rows.subqueries.isEmpty() && !rows.outerColumns.isEmpty()) {
            return outerAggregate(call, name, rows.outerColumns.values());
        }
        if (grouping == null) {
            throw misplaced("An aggregate function", call);
        }
        AggregateCall bound = AggregateLibrary.bind(
                Scope.key(call.name()), arguments, call.distinct(), condition, analysis.context(call.origin()));
        return grouping.addAggregate(bound, rows.finish(condition, call).subqueries(), name);
    }

    /** An aggregate of nothing but outer columns is one of the nearest query that has any of them. */
    private ColumnRef outerAggregate(Expr.Call call, String name, Collection<Binder> owners) {
        Binder owner = this;
        while (!owners.contains(owner)) {
            owner = Objects.requireNonNull(owner.environment.outer());
        }
        ColumnRef column = owner.aggregate(call, name);
        outerColumns.put(column, owner);
        return column;
    }

    private Expression cast(Expr value, DataType type, boolean lenient, Origin origin) {
        return Coercion.written(expression(value), Sources.inQueries(type), lenient, analysis.context(origin));
    }

    private Expression cases(Expr.Case cases) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (Expr.When branch : cases.branches()) {
            conditions.add(predicate(branch.condition()));
            results.add(expression(branch.result()));
        }
        Expr otherwise = cases.otherwise();
        results.add(otherwise == null ? Literal.nullOf(Primitive.VOID) : expression(otherwise));
        DataType type = Analysis.commonType(results, "the branches of CASE", cases.origin());
        results.replaceAll(result -> analysis.cast(result, type, cases.origin()));
        return new Case(
                IntStream.range(0, conditions.size())
                        .mapToObj(i -> new Case.When(conditions.get(i), results.get(i)))
                        .toList(),
                results.getLast());
    }

    private ColumnRef add(Subquery subquery) {
        subqueries.add(subquery);
        return subquery.result();
    }

    private TroupeException misplaced(String what, Expr expression) {
        return new TroupeException(
                ErrorCode.INVALID_QUERY, what + " cannot stand here, in " + clause + ".", Origins.of(expression));
    }
}
