package dev.troupe.runtime;

import dev.troupe.cluster.Message;

/**
 * What a worker says about its node.
 *
 * @param reservedBytes of its memory budget, by queries and the column cache
 * @param queries those that have a task there
 */
public record NodeStatus(
        int threads, int queries, long reservedBytes, long limitBytes, long heapBytes, long heapLimitBytes)
        implements Message {
    static NodeStatus of(NodeResources node, int queries) {
        Runtime jvm = Runtime.getRuntime();
        return new NodeStatus(
                node.threads(),
                queries,
                node.budget().reserved(),
                node.budget().limit(),
                jvm.totalMemory() - jvm.freeMemory(),
                jvm.maxMemory());
    }
}
