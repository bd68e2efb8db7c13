// Qt is not instrumented, so ThreadSanitizer cannot see that a queued call comes after its posting. This declares that
// order. The linker sends QMetaObject::invokeMethodImpl here, and the original to `postForReal`.

#include <QCoreApplication>

extern "C" {
void releaseTo(void* address) asm("__tsan_release");
void acquireFrom(void* address) asm("__tsan_acquire");

using Post = bool(QObject*, void*, Qt::ConnectionType, qsizetype, const void*, const void*, const void*);
Post postForReal asm("__real_" CATHLENS_INVOKE_SYMBOL);
Post post asm("__wrap_" CATHLENS_INVOKE_SYMBOL);

bool post(QObject* receiver, void* call, Qt::ConnectionType type, qsizetype count, const void* arguments,
          const void* typeNames, const void* types) {
    releaseTo(receiver);
    return postForReal(receiver, call, type, count, arguments, typeNames, types);
}
}

namespace {

class Receipts : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* receiver, QEvent* event) override {
        if (event->type() == QEvent::MetaCall) {
            acquireFrom(receiver);
        }
        return false;
    }
};

void watchReceipts() {
    QCoreApplication::instance()->installEventFilter(new Receipts(QCoreApplication::instance()));
}

}  // namespace

Q_COREAPP_STARTUP_FUNCTION(watchReceipts)
