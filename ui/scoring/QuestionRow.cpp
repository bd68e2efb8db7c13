#include "scoring/QuestionRow.h"

#include <QPainter>

#include "common/Theme.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// A lesion can have every segment of the heart.
constexpr int mostChoices = 25;
constexpr int choicesInLine = 10;
constexpr QSize pictureSize(30, 30);

/// A fork that flows downwards, with its branch to the right. A narrowed limb is pinched between two plaques.
QIcon medinaPicture(const std::string& digits, const QPalette& palette) {
    constexpr int sharpness = 4;
    QPixmap picture(pictureSize * sharpness);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(sharpness, sharpness);
    const QPointF fork(9, 15);
    const std::array limbs{QLineF(fork, {9, 1}), QLineF(fork, {9, 29}), QLineF(fork, {25, 27})};
    painter.setPen(QPen(palette.placeholderText(), 7, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(limbs.data(), limbs.size());
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.brightText());
    for (size_t limb = 0; limb < limbs.size(); ++limb) {
        const QLineF across = limbs.at(limb).normalVector().unitVector();
        for (const double side : {-3.6, 3.6}) {
            if (digits.at(limb) == '1') {
                painter.drawEllipse(limbs.at(limb).pointAt(0.6) + side * QPointF(across.dx(), across.dy()), 2.8, 2.8);
            }
        }
    }
    return picture;
}

}  // namespace

QuestionRow::QuestionRow(const Question& question)
    : question_(question),
      box_(new QCheckBox(QString::fromUtf8(question.title), this)),
      title_(newLabel("", QString::fromUtf8(question.title))) {
    setObjectName("ask_" + QString::fromUtf8(question.key));
    box_->setObjectName(yes);
    box_->setToolTip(QString::fromUtf8(question.definition));
    box_->setFocusPolicy(Qt::TabFocus);
    connect(box_, &QCheckBox::clicked, this, [this](bool isTicked) { emit answered(isTicked ? yes : no); });

    auto* choices = newLayout<QGridLayout>(nullptr, 0, 2);
    choices->setColumnStretch(choicesInLine, 1);
    for (int index = 0; index < mostChoices; ++index) {
        auto* button = buttons_.emplace_back(new QToolButton(this));
        button->setProperty("role", "choice");
        button->setAccessibleName(title_->text());
        button->setToolTip(box_->toolTip());
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setMinimumWidth(24);
        connect(button, &QToolButton::clicked, this,
                [this, index] { emit answered(choices_.at(static_cast<size_t>(index))); });
        choices->addWidget(button, index / choicesInLine, index % choicesInLine);
    }
    auto* layout = newLayout<QVBoxLayout>(this, 0, 1);
    layout->addWidget(box_);
    layout->addWidget(title_);
    layout->addWidget(newParagraph("note", QString::fromUtf8(question.definition)));
    layout->addLayout(choices);
}

void QuestionRow::present(const Lesion* lesion, Dominance dominance) {
    const auto choices = lesion ? question_.choices(*lesion, dominance) : std::vector<std::string>();
    // With one choice there is nothing to ask.
    setVisible(choices.size() > 1);
    if (!lesion) {
        return;
    }
    const bool isYesOrNo = choices == std::vector<std::string>{no, yes};
    const bool areNew = std::exchange(choices_, choices) != choices;
    const std::string answer = question_.answerOf(*lesion);
    box_->setVisible(isYesOrNo);
    box_->setChecked(answer == yes);
    title_->setHidden(isYesOrNo);
    for (size_t index = 0; index < buttons_.size(); ++index) {
        const bool isOffered = !isYesOrNo && index < choices.size();
        if (isOffered && areNew) {
            presentChoice(*buttons_[index], choices[index]);
        }
        buttons_[index]->setVisible(isOffered);
        buttons_[index]->setChecked(isOffered && choices[index] == answer);
    }
}

void QuestionRow::presentChoice(QToolButton& button, const std::string& choice) const {
    const QString text = QString::fromStdString(translated(choice));
    button.setObjectName(choice);
    button.setText(text);
    button.setAccessibleName(QString("%1: %2").arg(title_->text(), text));
    if (question_.key == "medina") {
        button.setIcon(medinaPicture(choice == no ? "000" : choice, palette()));
        button.setIconSize(pictureSize);
        button.setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button.setFixedWidth(38);
    }
}

}  // namespace cathlens
