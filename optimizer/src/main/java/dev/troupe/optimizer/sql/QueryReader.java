package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AliasContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.BlockContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DefinitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.FunctionSourceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IntersectOperatorContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IntersectionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ItemContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.JoinContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.JoinSourceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.JoinTypeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LateralViewContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.NestedBlockContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PartitionsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QuantifierContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QueryContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QuerySourceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SelectContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetOperatorContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SourceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableBlockContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableNameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableSourceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ValuesBlockContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ValuesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WindowDefinitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WindowsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WithContext;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Hint;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Relation.JoinCondition;
import dev.troupe.syntax.Relation.JoinType;
import dev.troupe.syntax.Relation.SetOperator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads queries and their clauses. */
final class QueryReader {
    /** Spark's name for a subquery in FROM that has none. It keeps the names inside from being seen outside. */
    private static final String UNNAMED = "__auto_generated_subquery_name";

    private static final int DEFAULT_RECURSION_LEVELS = 100;

    private final Source source;
    private final ExpressionReader expressions;
    private final ReshapeReader reshapes;

    /** The inputs of the select blocks whose FROM stands before them. */
    private final Map<SelectContext, Relation> givenInputs = new HashMap<>();

    QueryReader(Source source) {
        this.source = source;
        expressions = new ExpressionReader(source, this::query);
        reshapes = new ReshapeReader(source, expressions, this);
    }

    Relation query(QueryContext query) {
        List<WindowDefinitionContext> windows = new ArrayList<>(namedWindows(query.windows()));
        SelectContext only = onlySelect(query);
        if (only != null) {
            windows.addAll(namedWindows(only.windows()));
        }
        return expressions.withWindows(windows, () -> clauses(query));
    }

    /** Reads a query that has no FROM of its own, over {@code input}. */
    Relation query(QueryContext query, Relation input) {
        SelectContext only = onlySelect(query);
        if (only == null || only.FROM() != null) {
            throw source.invalid("After FROM, each INSERT takes one SELECT with no FROM of its own.", query);
        }
        givenInputs.put(only, input);
        return query(query);
    }

    Relation inputs(SqlGrammar.InputsContext inputs) {
        return joins(inputs.values() != null ? values(inputs.values()) : source(inputs.source()), inputs.join());
    }

    /** A lone select block shares its named windows with the ORDER BY after it. */
    private static @Nullable SelectContext onlySelect(QueryContext query) {
        return query.setOperator().isEmpty()
                        && query.intersection(0).getChildCount() == 1
                        && query.intersection(0).block(0) instanceof SelectContext select
                ? select
                : null;
    }

    private static List<WindowDefinitionContext> namedWindows(@Nullable WindowsContext clause) {
        return clause == null ? List.of() : clause.windowDefinition();
    }

    private Relation clauses(QueryContext query) {
        List<IntersectionContext> operands = query.intersection();
        List<SetOperatorContext> operators = query.setOperator();
        Relation result = intersection(operands.getFirst());
        for (int i = 0; i < operators.size(); i++) {
            SetOperatorContext operator = operators.get(i);
            result = new Relation.SetOperation(
                    operator.UNION() != null ? SetOperator.UNION : SetOperator.EXCEPT,
                    isAll(operator.quantifier()),
                    result,
                    intersection(operands.get(i + 1)),
                    source.origin(operator));
        }
        if (query.ORDER() != null) {
            result = new Relation.Sort(result, expressions.sortKeys(query.sortKey()), source.origin(query.sortKey(0)));
        }
        if (query.partitions() != null) {
            result = partitions(query.partitions(), result);
        }
        if (query.limit != null || query.offset != null) {
            result = new Relation.Limit(
                    result,
                    expressions.optional(query.limit),
                    expressions.optional(query.offset),
                    source.origin(query.limit != null ? query.limit : query.offset));
        }
        return with(query.with(), result);
    }

    Relation with(@Nullable WithContext clause, Relation body) {
        return clause == null ? body : new Relation.With(definitions(clause), body);
    }

    List<Relation.Aliased> definitions(@Nullable WithContext clause) {
        return clause == null
                ? List.of()
                : clause.definition().stream()
                        .map(each -> definition(each, clause.RECURSIVE() != null))
                        .toList();
    }

    private Relation partitions(PartitionsContext clause, Relation input) {
        Origin origin = source.origin(clause);
        List<Expr> keys = expressions.expressions(clause.expression());
        List<Expr.SortKey> order = clause.CLUSTER() == null
                ? expressions.sortKeys(clause.sortKey())
                : keys.stream().map(key -> new Expr.SortKey(key, true, true)).toList();
        Relation dealt =
                keys.isEmpty() ? input : new Relation.Repartition(input, false, keys, Integer.MAX_VALUE, origin);
        return order.isEmpty() ? dealt : new Relation.SortWithin(new Relation.Sort(dealt, order, origin));
    }

    private Relation.Aliased definition(DefinitionContext definition, boolean recursive) {
        Relation query = query(definition.query());
        String name = Names.of(definition.name());
        List<String> columns = Names.list(definition.nameList());
        Origin origin = source.origin(definition.name());
        if (definition.levels != null
                && !(recursive
                        && (definition.max.getText() + " " + definition.level.getText() + " "
                                        + definition.levels.getText())
                                .matches("(?i)MAX LEVEL \\d{1,9}"))) {
            throw source.invalid("Write WITH RECURSIVE name MAX RECURSION LEVEL n AS (query).", definition.name());
        }
        int levels =
                definition.levels == null ? DEFAULT_RECURSION_LEVELS : Integer.parseInt(definition.levels.getText());
        return new Relation.Aliased(
                recursive ? new Relation.Recursive(query, name, columns, levels, origin) : query,
                name,
                columns,
                origin);
    }

    private Relation intersection(IntersectionContext intersection) {
        List<BlockContext> operands = intersection.block();
        List<IntersectOperatorContext> operators = intersection.intersectOperator();
        Relation result = block(operands.getFirst());
        for (int i = 0; i < operators.size(); i++) {
            result = new Relation.SetOperation(
                    SetOperator.INTERSECT,
                    isAll(operators.get(i).quantifier()),
                    result,
                    block(operands.get(i + 1)),
                    source.origin(operators.get(i)));
        }
        return result;
    }

    private Relation block(BlockContext block) {
        return switch (block) {
            case SelectContext select ->
                select.windows() == null
                        ? select(select)
                        : expressions.withWindows(namedWindows(select.windows()), () -> select(select));
            case ValuesBlockContext values -> values(values.values());
            case TableBlockContext table -> new Relation.Named(Names.path(table.path()), source.origin(table.path()));
            case NestedBlockContext nested -> query(nested.query());
            default -> throw ExpressionReader.unknown(block);
        };
    }

    private Relation select(SelectContext select) {
        Relation input = select.FROM() == null
                ? givenInputs.getOrDefault(select, new Relation.Values(List.of(List.of()), source.origin(select)))
                : inputs(select.inputs());
        if (select.where != null) {
            input = new Relation.Filter(input, expressions.expression(select.where));
        }
        Relation result = new Relation.Select(
                input,
                select.item().stream().map(this::item).toList(),
                new GroupingReader(source, expressions).keys(select.groupBy()),
                expressions.optional(select.having));
        if (select.qualify != null) {
            result =
                    new Relation.Qualify(result, expressions.expression(select.qualify), source.origin(select.qualify));
        }
        if (isDistinct(select.quantifier())) {
            result = new Relation.Distinct(result);
        }
        List<Hint> hints =
                HintReader.after((Origin.SqlText) source.origin(select.SELECT().getSymbol()));
        return hints.isEmpty() ? result : new Relation.Hinted(result, hints);
    }

    Expr item(ItemContext item) {
        if (item.star() != null) {
            return expressions.star(item.star());
        }
        Expr value = expressions.expression(item.expression());
        if (item.nameList() != null) {
            return new Expr.Aliases(value, Names.list(item.nameList()));
        }
        ParserRuleContext alias = item.AS() != null ? item.anyName() : item.bareName();
        return alias == null ? value : new Expr.Alias(value, Names.of(alias));
    }

    private Relation values(ValuesContext values) {
        List<List<Expr>> rows =
                values.expression().stream().map(expressions::row).toList();
        return aliased(new Relation.Values(rows, source.origin(values)), values.alias());
    }

    /** As in Spark, a comma binds as tightly as JOIN: {@code a, b JOIN c} is {@code (a, b) JOIN c}. */
    private Relation joins(Relation first, List<JoinContext> joins) {
        Relation result = first;
        for (JoinContext join : joins) {
            if (join.lateralView() != null) {
                result = lateralView(result, join.lateralView());
                continue;
            }
            if (join.pivot() != null || join.unpivot() != null) {
                result = aliased(
                        join.pivot() != null
                                ? reshapes.pivot(result, join.pivot())
                                : reshapes.unpivot(result, join.unpivot()),
                        join.alias());
                continue;
            }
            Relation right = join.values() != null ? values(join.values()) : source(join.source());
            result = new Relation.Join(
                    joinType(join.joinType()),
                    result,
                    join.LATERAL() == null ? right : new Relation.Lateral(right),
                    condition(join),
                    source.origin(join));
        }
        return result;
    }

    private Relation lateralView(Relation input, LateralViewContext view) {
        Origin origin = source.origin(view);
        Relation call = new Relation.TableFunction(
                Names.lowerCase(view.functionName()), expressions.expressions(view.expression()), origin);
        List<String> columns = view.columns.stream().map(Names::of).toList();
        return new Relation.Join(
                view.OUTER() == null ? JoinType.INNER : JoinType.LEFT,
                input,
                new Relation.Lateral(new Relation.Aliased(
                        call, view.table == null ? UNNAMED : Names.of(view.table), columns, origin)),
                new JoinCondition.On(ExpressionReader.TRUE),
                origin);
    }

    private static JoinType joinType(@Nullable JoinTypeContext type) {
        if (type == null || type.INNER() != null || type.CROSS() != null) {
            return JoinType.INNER;
        }
        if (type.SEMI() != null || type.ANTI() != null) {
            return type.SEMI() != null ? JoinType.SEMI : JoinType.ANTI;
        }
        return type.LEFT() != null ? JoinType.LEFT : type.RIGHT() != null ? JoinType.RIGHT : JoinType.FULL;
    }

    private JoinCondition condition(JoinContext join) {
        if (join.NATURAL() != null) {
            if (join.ON() != null
                    || join.USING() != null
                    || (join.joinType() != null && join.joinType().CROSS() != null)) {
                throw source.invalid("A NATURAL join cannot have CROSS, ON or USING.", join);
            }
            return new JoinCondition.Natural();
        }
        return join.USING() != null
                ? new JoinCondition.Using(Names.list(join.nameList()))
                : new JoinCondition.On(
                        join.ON() == null ? ExpressionReader.TRUE : expressions.expression(join.expression()));
    }

    Relation source(SourceContext node) {
        return switch (node) {
            case TableSourceContext table -> {
                TableNameContext name = table.tableName();
                Relation named =
                        new Relation.Named(Names.path(name.functionName(), name.anyName()), source.origin(name));
                yield aliased(reshapes.sampled(named, table.sample()), table.alias());
            }
            case FunctionSourceContext call
            when Names.lowerCase(call.functionName()).equals(Identifiers.FUNCTION) ->
                throw Identifiers.notConstant(source.origin(call));
            case FunctionSourceContext call ->
                aliased(
                        new Relation.TableFunction(
                                Names.lowerCase(call.functionName()),
                                expressions.expressions(call.expression()),
                                source.origin(call)),
                        call.alias());
            case QuerySourceContext subquery -> {
                Relation rows = reshapes.sampled(query(subquery.query()), subquery.sample());
                yield subquery.alias() == null
                        ? new Relation.Aliased(rows, UNNAMED, List.of(), source.origin(subquery))
                        : aliased(rows, subquery.alias());
            }
            case JoinSourceContext nested ->
                aliased(
                        reshapes.sampled(joins(source(nested.source()), nested.join()), nested.sample()),
                        nested.alias());
            default -> throw ExpressionReader.unknown(node);
        };
    }

    private Relation aliased(Relation input, @Nullable AliasContext alias) {
        if (alias == null) {
            return input;
        }
        String name = Names.of(alias.AS() != null ? alias.anyName() : alias.bareName());
        return new Relation.Aliased(input, name, Names.list(alias.nameList()), source.origin(alias));
    }

    static boolean isDistinct(@Nullable QuantifierContext quantifier) {
        return quantifier != null && quantifier.DISTINCT() != null;
    }

    private static boolean isAll(@Nullable QuantifierContext quantifier) {
        return quantifier != null && quantifier.ALL() != null;
    }
}
