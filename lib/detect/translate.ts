import { namesTool } from '../language/tools.ts';
import { hasForeignCue, spacedWords } from './cues.ts';

/** Word stems in other languages for what rules are mostly about. `$` marks a whole word. */
const GLOSSARY: Record<string, string> = {
  without: 'sin$ sem$ sans$ ohne$ senza$ zonder$ bez$ без$',
  before: 'antes$ avant$ bevor$ vor$ prima$ przed$ zanim$ перед$',
  after: 'después depois après nach$ dopo$ после$',
  commit: 'коммит закоммит 提交 コミット 커밋',
  push: 'пуш запуш 推送 プッシュ 푸시',
  branch: 'rama$ ramas$ gałę ветк 分支 ブランチ 브랜치',
  test: 'prueba тест 测试 測試 テスト 테스트',
  comment: 'comentari comentári kommentar komentarz коммент 注释 註解 コメント 주석',
  docs: 'documenta dokument документ 文档 ドキュメント 문서',
  message: 'mensaje mensage nachricht messaggi сообщени 信息 メッセージ 메시지',
  edit: 'modifi toques änder edytuj меняй трогай редактир 修改 変更 編集 수정',
  delete: 'borr elimin apag supprim lösch usuwaj удал 删除 削除 삭제',
  ask: 'pregunt pergunt permiso demand frag chied pytaj спрос спрашива разрешени 问我 询问 確認 許可 물어 허락',
  reply: 'respond répond antwort rispond odpowiadaj отвеча 回答 回复 返答 返信 답변 대답',
  dependency: 'dependenc dépendanc abhängigkeit зависимост 依赖 依存 의존성',
  folder: 'carpeta pasta$ dossier ordner folderze папк 目录 文件夹 フォルダ 폴더',
  data: 'datos$ dados$ données daten$ dane$ данны 数据 データ 데이터',
  project: 'proyecto projet projekt progetto проект 项目 プロジェクト 프로젝트',
  emoji: 'эмодзи 表情 絵文字 이모지',
  english: 'inglés inglês anglais englisch inglese angielsk английск 英文 英语 英語 영어',
  spanish: 'español',
  portuguese: 'português',
  french: 'français',
  german: 'deutsch',
  italian: 'italiano',
  polish: 'polsk',
  russian: 'русск',
  chinese: '中文 汉语',
  japanese: '日本語',
  korean: '한국어 한글',
};

/** English is here too, since people mix it in. */
const NEGATING_WORDS =
  `no, not, never, don'?t, stop, avoid, instead of, rather than, nunca, jamás, não, nao, vez de, lugar de,
  deja de, pare de, evita, evite, jamais, pas, lieu de, plutôt que, arrête, nie, niemals, nicht, kein\\p{L}*, statt, anstatt, hör auf,
  non, mai, invece, smetti, nooit, niet, geen, aldrig, aldri, nigdy, zamiast, przestań, nikdy, не, никогда, вместо, перестань,
  ніколи, замість, asla, kullanma, yerine, jangan, đừng, không`.split(/,\s+/);
const NEGATING_PARTS =
  '不要|不准|不许|不用|不能|不是|别|禁止|ないで|ないこと|使うな|ではなく|じゃなく|やめて|지 ?마|금지|말고|대신';
const NEGATION = new RegExp(`(?<!\\p{L})(?:${NEGATING_WORDS.join('|')})(?!\\p{L})|${NEGATING_PARTS}`, 'u');

const CONJUNCTION = /[,;，；、。]|\. | (?:and|but|y|e|et|und|и|sondern|sino|mais|aber) /;
const BEFORE_REJECTED =
  /(?=而不是| (?:instead of|rather than|statt|anstatt|zamiast|вместо|e[nm] vez de|en lugar de|au lieu de|plutôt que|invece) )/;
/** Japanese, Korean and Turkish put "instead of" after what it rejects. */
const AFTER_REJECTED = /(?<=ではなく|じゃなくて|말고|대신|yerine)/;
/** Where one thing asked for or forbidden ends. */
const PART_BREAK = new RegExp(`${CONJUNCTION.source}|${BEFORE_REJECTED.source}|${AFTER_REJECTED.source}`);
const TOKEN = /[\p{Script=Latin}\d@_][\p{Script=Latin}\d@_./-]*|[^\p{Script=Latin}\s\d\p{P}]+/gu;
const UNSPACED = /[\u3040-\ud7a3]/;
const COGNATE_LETTERS = 5;

export function isForeign(text: string): boolean {
  return /(?![a-z])\p{L}/iu.test(text) || hasForeignCue(spacedWords(text));
}

/**
 * A clause in another language as bare English: for each part, whether it forbids, then the words that can be
 * recognised, from the glossary or because `rule` has them too. Enough to compare the two, not to read.
 */
export function roughTranslation(clause: string, rule: string): string {
  const ruleWords = rule.toLowerCase().match(TOKEN) ?? [];
  const parts = clause.toLowerCase().split(PART_BREAK);
  return parts
    .map((part) => ({ part, words: (part.match(TOKEN) ?? []).flatMap((token) => translate(token, ruleWords)) }))
    .filter(({ words }) => words.length > 0)
    .map(({ part, words }) => `${NEGATION.test(part) ? 'never' : 'use'} ${words.join(' ')}`)
    .join('; ');
}

function translate(token: string, ruleWords: string[]): string[] {
  const word = token.replace(/\.$/, '');
  const has = (stem: string): boolean => (UNSPACED.test(stem) ? word.includes(stem) : `${word}$`.startsWith(stem));
  const known = Object.entries(GLOSSARY).filter(([, stems]) => stems.split(' ').some(has));
  if (known.length > 0) return known.map(([english]) => english);
  if (NEGATION.test(word)) return [];
  if (namesTool(word) || /[./_]/.test(word)) return [word];
  const cognate = ruleWords.find(
    (other) => other.replace(/\.$/, '').slice(0, COGNATE_LETTERS) === word.slice(0, COGNATE_LETTERS),
  );
  return cognate && word.length > 2 ? [cognate.replace(/\.$/, '')] : [];
}
