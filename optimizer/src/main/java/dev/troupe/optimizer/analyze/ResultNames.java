package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spark's names for result columns that have no alias, such as {@code sum(x)} or {@code (a + 1)}. */
final class ResultNames {
    private static final String USUAL_PATTERN = "yyyy-MM-dd HH:mm:ss";
    private static final String WHOLE_STRING = Integer.toString(Integer.MAX_VALUE);

    private static final Set<String> UPPER_CASE = Set.of(
            "acos",
            "acosh",
            "asin",
            "asinh",
            "atan",
            "atan2",
            "atanh",
            "cbrt",
            "ceil",
            "cos",
            "cosh",
            "cot",
            "csc",
            "degrees",
            "e",
            "exp",
            "expm1",
            "floor",
            "hypot",
            "log10",
            "log1p",
            "log2",
            "pi",
            "power",
            "radians",
            "regexp",
            "regexp_like",
            "rlike",
            "sec",
            "signum",
            "sin",
            "sinh",
            "sqrt",
            "tan",
            "tanh");

    /** Functions that are casts, and are named like their argument. */
    private static final Set<String> CASTS = Set.of(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal",
            "string",
            "binary",
            "date",
            "timestamp");

    /** The last argument of a function, where it is left out, by the function's name and the number of those given. */
    private static final Map<String, String> DEFAULT_ARGUMENTS = Map.ofEntries(
            Map.entry("round/1", "0"),
            Map.entry("bround/1", "0"),
            Map.entry("substring/2", WHOLE_STRING),
            Map.entry("substr/2", WHOLE_STRING),
            Map.entry("locate/2", "1"),
            Map.entry("position/2", "1"),
            Map.entry("lpad/2", " "),
            Map.entry("rpad/2", " "),
            Map.entry("replace/2", ""),
            Map.entry("instr/3", "1"),
            Map.entry("split/2", "-1"),
            Map.entry("regexp_extract/2", "1"),
            Map.entry("regexp_extract_all/2", "1"),
            Map.entry("regexp_replace/3", "1"),
            Map.entry("regexp_instr/2", "0"),
            Map.entry("months_between/2", "true"),
            Map.entry("from_unixtime/1", USUAL_PATTERN),
            Map.entry("unix_timestamp/1", USUAL_PATTERN),
            Map.entry("to_unix_timestamp/1", USUAL_PATTERN),
            Map.entry("make_ym_interval/1", "0"),
            Map.entry("make_dt_interval/1", "0, 0, 0.000000"),
            Map.entry("make_dt_interval/2", "0, 0.000000"),
            Map.entry("make_dt_interval/3", "0.000000"),
            Map.entry("sort_array/1", "true"),
            Map.entry("listagg/1", "NULL"),
            Map.entry("string_agg/1", "NULL"),
            Map.entry("percentile/2", "1"),
            Map.entry("percentile_approx/2", "10000"),
            Map.entry("approx_percentile/2", "10000"));

    /** Functions that are named like another, by the name and the number of arguments. */
    private static final Map<String, String> RENAMED = Map.of(
            "array_agg/1",
            "collect_list",
            "to_varchar/2",
            "to_char",
            "dateadd/3",
            "timestampadd",
            "date_add/3",
            "timestampadd",
            "timestamp_add/3",
            "timestampadd",
            "datediff/3",
            "timestampdiff",
            "date_diff/3",
            "timestampdiff",
            "timediff/3",
            "timestampdiff",
            "timestamp_diff/3",
            "timestampdiff");

    private final Analysis analysis;
    private final IdentityHashMap<Expr, String> spellings = new IdentityHashMap<>();

    private final IdentityHashMap<Expr, String> paths = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, String> correlations = new IdentityHashMap<>();
    private final Map<ColumnRef, String> outerNames = new HashMap<>();

    ResultNames(Analysis analysis) {
        this.analysis = analysis;
    }

    /** Records that a name is a column and fields of it. */
    void spellPath(Expr.Name name, List<String> path) {
        paths.put(name, String.join(".", path));
    }

    /** Records the name under which a subquery reads an outer column. */
    void spellOuter(Field field) {
        outerNames.put(field.column(), field.name());
    }

    /** Records the outer columns of a subquery, each as often as its clauses read it. */
    void correlate(Relation query, List<ColumnRef> columns) {
        correlations.put(
                query,
                columns.stream()
                        .map(column -> outerNames.getOrDefault(column, column.name()))
                        .collect(Collectors.joining(", ")));
    }

    /** Records what only binding can tell: how a star, or a name that is no column, reads. */
    void spell(Expr expression, String text) {
        spellings.put(expression, text);
    }

    /** The name of an item of a select list, which must have been bound. */
    String of(Expr item) {
        return switch (analysis.parsed(item)) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name name when paths.containsKey(name) -> name.parts().getLast();
            case Expr.Cast cast when isNamed(cast.value()) -> of(cast.value());
            case Expr.CastToNamed cast when isNamed(cast.value()) -> of(cast.value());
            case Expr other -> text(other);
        };
    }

    private boolean isNamed(Expr expression) {
        return switch (analysis.parsed(expression)) {
            case Expr.Name name -> !spellings.containsKey(name);
            case Expr.TaggedName _, Expr.Alias _ -> true;
            default -> false;
        };
    }

    private String text(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal -> literal(Sources.literal(literal.value(), literal.type()));
            case Expr.TypedLiteral literal -> literal(Binder.typedLiteral(literal, analysis));
            case Expr.Name name ->
                spellings.getOrDefault(
                        name, paths.getOrDefault(name, name.parts().getLast()));
            case Expr.TaggedName name -> name.name();
            case Expr.Star star -> spellings.getOrDefault(star, "*");
            case Expr.Aliases aliases -> text(aliases.value());
            case Expr.Windowed windowed ->
                new WindowNames(this::text)
                        .of(UserAggregates.asCall(analysis.parsed(windowed.function())), windowed.over());
            case Expr.Grouping grouping ->
                String.join(", ", texts(grouping.sets().keys()));
            case Expr.Lambda lambda ->
                "lambdafunction(" + text(lambda.body())
                        + ", namedlambdavariable()".repeat(lambda.parameters().size()) + ")";
            case Expr.Alias alias -> text(alias.value()) + " AS " + alias.name();
            case Expr.Call call -> call(call);
            case Expr.UserCall call -> call.function().name() + "(" + String.join(", ", texts(call.arguments())) + ")";
            case Expr.Cast cast -> cast(cast.value(), cast.type(), cast.lenient());
            case Expr.CastToNamed cast -> cast(cast.value(), SqlParser.type(cast.type()), cast.lenient());
            case Expr.Case cases -> cases(cases);
            case Expr.ScalarSubquery scalar -> "scalarsubquery(" + outerColumns(scalar.query()) + ")";
            case Expr.Exists exists -> "exists(" + outerColumns(exists.query()) + ")";
            case Expr.InSubquery in ->
                "(" + String.join(", ", texts(in.values())) + " IN (listquery(" + outerColumns(in.query()) + ")))";
            case Expr.Sql sql -> text(analysis.parsed(sql));
            case Expr.SortKey key -> text(key.value());
        };
    }

    private String outerColumns(Relation subquery) {
        return correlations.getOrDefault(subquery, "");
    }

    private List<String> texts(List<Expr> expressions) {
        List<String> texts = new ArrayList<>();
        for (Expr expression : expressions) {
            texts.add(text(expression));
        }
        return texts;
    }

    private String literal(Literal literal) {
        DataType type = literal.type();
        Object value = literal.value();
        if (value == null) {
            return "NULL";
        }
        if (type == Primitive.STRING || type.isIntegral()) {
            return value.toString();
        }
        if (type == Primitive.BINARY) {
            return "X'" + HexFormat.of().withUpperCase().formatHex(((Bytes) value).array()) + "'";
        }
        String text = String.valueOf(Evaluator.fold(analysis.cast(literal, Primitive.STRING, Origin.UNKNOWN))
                .value());
        boolean typed = type == Primitive.DATE || type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ;
        return typed ? type.sql() + " '" + text + "'" : text;
    }

    private String cast(Expr value, DataType type, boolean lenient) {
        return (lenient ? "TRY_CAST(" : "CAST(") + text(value) + " AS "
                + Sources.inQueries(type).sql() + ")";
    }

    private String cases(Expr.Case cases) {
        StringBuilder text = new StringBuilder("CASE");
        for (Expr.When branch : cases.branches()) {
            text.append(" WHEN ")
                    .append(text(branch.condition()))
                    .append(" THEN ")
                    .append(text(branch.result()));
        }
        Expr otherwise = cases.otherwise();
        return text + (otherwise == null ? "" : " ELSE " + text(otherwise)) + " END";
    }

    private String call(Expr.Call call) {
        String name = Scope.key(call.name());
        if (name.equals("and") || name.equals("or")) {
            List<String> terms = texts(Functions.terms(call));
            String connective = " " + name.toUpperCase(Locale.ROOT) + " ";
            return terms.stream()
                    .skip(1)
                    .map(term -> connective + term + ")")
                    .collect(Collectors.joining("", "(".repeat(terms.size() - 1) + terms.getFirst(), ""));
        }
        List<Expr> written = call.arguments().stream()
                .takeWhile(argument ->
                        !(argument instanceof Expr.Call key && key.name().equals("sort_key")))
                .toList();
        List<String> arguments = Functions.countsRows(call) ? List.of("1") : texts(written);
        String special = arguments.isEmpty() ? null : specialForm(name, arguments);
        if (special != null) {
            return special;
        }
        String omitted = DEFAULT_ARGUMENTS.get(name + "/" + arguments.size());
        Expr filter = call.filter();
        return (UPPER_CASE.contains(name)
                        ? name.toUpperCase(Locale.ROOT)
                        : RENAMED.getOrDefault(name + "/" + arguments.size(), name))
                + (call.distinct() ? "(DISTINCT " : "(")
                + String.join(", ", arguments)
                + (omitted == null ? ")" : ", " + omitted + ")")
                + withinGroup(
                        name,
                        call.arguments()
                                .subList(written.size(), call.arguments().size()))
                + (filter == null ? "" : " FILTER (WHERE " + text(filter) + ")");
    }

    /** Each key is a call of {@code sort_key(x, ascending, nullsFirst)}. A percentile shows only DESC. */
    private String withinGroup(String name, List<Expr> keys) {
        StringJoiner clause = new StringJoiner(", ", " WITHIN GROUP (ORDER BY ", ")").setEmptyValue("");
        for (Expr key : keys) {
            List<String> parts = texts(((Expr.Call) key).arguments());
            boolean ascending = Boolean.parseBoolean(parts.get(1));
            String nulls = Boolean.parseBoolean(parts.get(2)) ? " NULLS FIRST" : " NULLS LAST";
            clause.add(parts.getFirst()
                    + (name.endsWith("agg") ? (ascending ? " ASC" : " DESC") + nulls : ascending ? "" : " DESC"));
        }
        return clause.toString();
    }

    /** The text of a call that does not read {@code name(arguments)}, or null. */
    private static @Nullable String specialForm(String name, List<String> arguments) {
        String first = arguments.getFirst();
        String last = arguments.getLast();
        boolean two = arguments.size() == 2;
        return switch (name) {
            case "!=" -> "(NOT (" + first + " = " + last + "))";
            case "not" -> "(NOT " + first + ")";
            case "negative" -> "(- " + first + ")";
            case "positive" -> "(+ " + first + ")";
            case "[]" -> first + "[" + last + "]";
            case "." -> first + "." + last;
            case "~" -> "~" + first;
            case "isnull" -> "(" + first + " IS NULL)";
            case "isnotnull" -> "(" + first + " IS NOT NULL)";
            case "in" -> "(" + first + " IN (" + String.join(", ", arguments.subList(1, arguments.size())) + "))";
            case "like" -> first + " LIKE " + (two ? last : arguments.get(1) + " ESCAPE '" + last + "'");
            case "if" -> "(IF(" + String.join(", ", arguments) + "))";
            case "ilike" -> "ilike(" + first + ", " + arguments.get(1) + ")";
            case "extract", "datepart" -> name + "(" + first + " FROM " + last + ")";
            case "from_json", "to_json", "schema_of_json" -> name + "(" + first + ")";
            case "log" -> "LOG(" + (two ? first : "E()") + ", " + last + ")";
            case "trim" -> two ? "TRIM(BOTH " + first + " FROM " + last + ")" : null;
            case "ltrim" -> two ? "TRIM(LEADING " + first + " FROM " + last + ")" : null;
            case "rtrim" -> two ? "TRIM(TRAILING " + first + " FROM " + last + ")" : null;
            case String _ when CASTS.contains(name) -> first;
            case String _
            when name.equals("div") || !Functions.isWord(name) -> "(" + first + " " + name + " " + last + ")";
            default -> null;
        };
    }
}
