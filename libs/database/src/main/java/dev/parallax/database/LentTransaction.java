package dev.parallax.database;

import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An open transaction, for a library that wants connections of its own. Only the lender can end it. */
final class LentTransaction extends AbstractInvocationHandler {
    private static final Set<String> IGNORED = Set.of("setAutoCommit", "commit", "rollback", "close");

    private final Connection connection;

    private LentTransaction(Connection connection) {
        this.connection = connection;
    }

    static DataSource asDataSource(Connection transaction) {
        return Reflection.newProxy(DataSource.class, new LentTransaction(transaction));
    }

    @Override
    protected @Nullable Object handleInvocation(Object proxy, Method method, @Nullable Object[] arguments)
            throws Throwable {
        if (proxy instanceof DataSource) {
            if (!method.getName().equals("getConnection")) {
                throw new SQLFeatureNotSupportedException(method.getName());
            }
            return Reflection.newProxy(Connection.class, this);
        }
        try {
            return IGNORED.contains(method.getName()) ? null : method.invoke(connection, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
