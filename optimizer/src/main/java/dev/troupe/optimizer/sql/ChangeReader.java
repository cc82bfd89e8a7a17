package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AliasContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AssignmentContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DeleteContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExpressionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.MergeClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.MergeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PathContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UpdateContext;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.RowChange;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads {@code DELETE}, {@code UPDATE} and {@code MERGE}. */
final class ChangeReader {
    private final Source source;
    private final QueryReader queries;
    private final ExpressionReader expressions;

    ChangeReader(Source source, QueryReader queries) {
        this.source = source;
        this.queries = queries;
        expressions = new ExpressionReader(source, queries::query);
    }

    CatalogCommand delete(DeleteContext delete) {
        return new CatalogCommand.Change(
                queries.definitions(delete.with()),
                Names.path(delete.path()),
                alias(delete.path(), delete.alias()),
                new RowChange(condition(delete.expression()), new RowChange.Delete()));
    }

    CatalogCommand update(UpdateContext update) {
        String alias = alias(update.path(), update.alias());
        return new CatalogCommand.Change(
                queries.definitions(update.with()),
                Names.path(update.path()),
                alias,
                new RowChange(condition(update.expression()), assignments(update.assignment(), alias)));
    }

    CatalogCommand merge(MergeContext merge) {
        String alias = alias(merge.path(), merge.alias());
        List<RowChange> matched = new ArrayList<>();
        List<RowChange> onlyInSource = new ArrayList<>();
        List<RowChange> onlyInTarget = new ArrayList<>();
        for (MergeClauseContext clause : merge.mergeClause()) {
            List<RowChange> kind =
                    clause.NOT() == null ? matched : clause.SOURCE() != null ? onlyInTarget : onlyInSource;
            if (!kind.isEmpty() && kind.getLast().isUnconditional()) {
                throw source.invalid("No row is left for this clause: the one before it has no condition.", clause);
            }
            kind.add(new RowChange(condition(clause.condition), action(clause, alias)));
        }
        return new CatalogCommand.Merge(
                queries.definitions(merge.with()),
                Names.path(merge.path()),
                alias,
                queries.source(merge.source()),
                expressions.expression(merge.expression()),
                matched,
                onlyInSource,
                onlyInTarget);
    }

    private RowChange.Action action(MergeClauseContext clause, String alias) {
        if (clause.DELETE() != null) {
            return new RowChange.Delete();
        }
        return clause.UPDATE() != null
                ? assignments(clause.assignment(), alias)
                : new RowChange.Assign(
                        Names.list(clause.nameList()),
                        clause.inserted.stream().map(this::ofOneRow).toList());
    }

    private RowChange.Action assignments(List<AssignmentContext> assignments, String alias) {
        List<String> columns = new ArrayList<>();
        for (AssignmentContext assignment : assignments) {
            List<String> name = Names.path(assignment.path());
            if (name.size() > (name.getFirst().equalsIgnoreCase(alias) ? 2 : 1)) {
                throw source.invalid("Only a whole column of `" + alias + "` can be set.", assignment.path());
            }
            columns.add(name.getLast());
        }
        return new RowChange.Assign(
                columns,
                assignments.stream()
                        .map(assignment -> ofOneRow(assignment.expression()))
                        .toList());
    }

    private Expr condition(@Nullable ExpressionContext condition) {
        return condition == null ? RowChange.ALWAYS : ofOneRow(condition);
    }

    private Expr ofOneRow(ExpressionContext expression) {
        requireNoWindow(expression);
        return expressions.expression(expression);
    }

    /** A window would see the rows of the files that happen to be rewritten. A subquery has rows of its own. */
    private void requireNoWindow(ParserRuleContext node) {
        if (node instanceof SqlGrammar.CallContext call && call.OVER() != null) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "A change of rows can have a window function only in a subquery.",
                    source.origin(call));
        }
        if (!(node instanceof SqlGrammar.QueryContext)) {
            node.getRuleContexts(ParserRuleContext.class).forEach(this::requireNoWindow);
        }
    }

    private String alias(PathContext table, @Nullable AliasContext alias) {
        if (alias == null) {
            return Names.path(table).getLast();
        }
        if (alias.nameList() != null) {
            throw source.invalid("The columns of the table that is changed cannot be renamed.", alias.nameList());
        }
        return Names.of(alias.anyName() != null ? alias.anyName() : alias.bareName());
    }
}
