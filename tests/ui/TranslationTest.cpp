#include <QAbstractButton>
#include <QMenu>

#include "packs/Shelf.h"
#include "ui/MeetingFixture.h"

namespace cathlens::test {
namespace {

QStringList textsOf(const QWidget& widget) {
    QStringList texts{widget.toolTip(), widget.accessibleName(), widget.windowTitle(),
                      widget.property("placeholderText").toString()};
    if (!qobject_cast<const QLineEdit*>(&widget)) {
        texts << widget.property("text").toString();
    }
    std::ranges::transform(widget.actions(), std::back_inserter(texts), &QAction::text);
    const auto* menu = qobject_cast<const QComboBox*>(&widget);
    for (int item = 0; menu != nullptr && item < menu->count(); ++item) {
        texts << menu->itemText(item);
    }
    const auto* tabs = qobject_cast<const QTabBar*>(&widget);
    for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab) {
        texts << tabs->tabText(tab);
    }
    const auto* table = qobject_cast<const QTableWidget*>(&widget);
    for (int column = 0; table != nullptr && column < table->columnCount(); ++column) {
        for (int row = -1; row < table->rowCount(); ++row) {
            const QTableWidgetItem* cell = row < 0 ? table->horizontalHeaderItem(column) : table->item(row, column);
            texts << (cell ? cell->text() : "");
        }
    }
    return texts + widget.accessibleDescription().split('\n');
}

/// Qt's own parts, and a model's card, which is its authors' text.
bool isOthersText(const QWidget& widget) {
    const QObject* parent = widget.parent();
    return qobject_cast<const QTabBar*>(parent) != nullptr ||
           (parent != nullptr && parent->inherits("QDialogButtonBox"));
}

/// tests/workflows/test_translation.py runs this in a language that writes every small letter as a Greek one.
using InAnotherLanguage = WithMeeting;

TEST_F(InAnotherLanguage, NoEnglishIsLeftInTheWindow) {
    openStudy("A");
    nameSides();
    type("reader", "AK");
    using enum Segment;
    driver.session().desk().edit([](Assessment& reading) {
        reading = {.kind = Assessment::Kind::worksheet,
                   .worksheet = {.lesions = {{.segments = {s5}, .occlusion = Occlusion{s5}}, {.segments = {s2, s8}}}},
                   .hasDominance = true};
    });
    driver.waitForArchive();
    driver.session().desk().sign({}, /*thenMoveOn=*/false);
    agenda().add(std::vector{present(driver.session().studyId())});
    waitForAgenda(1);
    for (const auto& [key, value] :
         {std::pair{"presentation", "chronic"}, {"previous_cabg", "0"}, {"diabetes", "1"}, {"lvef", "45"}}) {
        agenda().enter(cardField(key), value);
    }
    agenda().draft({.therapy = Therapy::hybrid, .targets = {MainVessel::leftMain}, .urgency = Urgency::urgent});
    waitForAgenda(1);
    for (const int page : {0, 2, 3}) {
        chooseTab("views", page);
    }
    startPresenting();
    driver.find<QAction>("export").trigger();
    driver.find<QAction>("keys").trigger();
    driver.session().open({folder.write("X", "")});
    WindowDriver::waitFor([&] { return !driver.text("problem").empty(); });

    QStringList texts;
    for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
        texts += isOthersText(*widget) ? QStringList() : textsOf(*widget);
    }
    texts.removeDuplicates();
    EXPECT_GT(texts.filter(QRegularExpression("[α-ω]")).size(), 400);

    // Names, paths, units and keys; and what a pack's manifest says of its accuracy.
    QStringList untranslated{"CathLens",
                             "demo-treatment",
                             "demo",
                             "anatomy",
                             folder.path().c_str(),
                             "mg/dL",
                             "µmol/L",
                             "fp32",
                             "Ctrl",
                             "Shift",
                             "Return",
                             "Space",
                             "Home",
                             "End",
                             "Del",
                             "Esc",
                             "Down"};
    for (const Pack& pack : readShelf({shippedPacks()}).packs) {
        untranslated.prepend(pack.manifest.accuracy.c_str());
    }
    for (QString text : texts) {
        for (const QString& name : untranslated) {
            text.remove(name);
        }
        const bool isKey = QKeySequence(text)[0].key() != Qt::Key_unknown;
        EXPECT_TRUE(isKey || !text.contains(QRegularExpression("[a-z]{2}"))) << text.toStdString();
    }
}

}  // namespace

}  // namespace cathlens::test
