package dev.troupe.storage.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.SaveMode;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.LocalStore;
import dev.troupe.storage.table.FileIdentity;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedObjectsTest {
    private final LocalStore local = new LocalStore();

    /** Local files, with each request atomic as an object store's is. */
    private final FileStore store = (FileStore) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {FileStore.class}, (_, method, arguments) -> {
                synchronized (local) {
                    return method.invoke(local, arguments);
                }
            });

    @Test
    void ofSimultaneousOverwritesOneRemains(@TempDir Path root) throws InterruptedException, ExecutionException {
        List<Callable<String>> commits = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            StagedObjects write = new StagedObjects(store, root.toString(), SaveMode.Overwrite);
            String file = root.resolve(write.prefix()).toString();
            store.createIfAbsent(file, new byte[1]);
            commits.add(() -> {
                write.publish(List.of(file));
                return file;
            });
        }
        List<String> written = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<String> commit : threads.invokeAll(commits)) {
                written.add(commit.get());
            }
        }

        assertThat(store.listTree(root.toString()))
                .extracting(FileIdentity::path)
                .filteredOn(path -> !path.endsWith(Markers.SUCCESS))
                .singleElement()
                .isIn(written);
    }
}
