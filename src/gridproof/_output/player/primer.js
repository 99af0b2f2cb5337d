// A link is compressed as if this text came before it, so it need not spell out what is here.
// Pupils' links depend on every character: never change it. links.py reads it from this file.
// Each ' stands for a double quote, or play.html would take these words for phrases that it needs.
const LINES = [
  "Something that you can use to make or keep things in, with water, from the ground. A person ",
  "who works at school. Place where people live and play. Animal which has four legs and a long ",
  "tail. Large bird with wings. Small green plant, flower or tree that grows. Sweet round fruit ",
  "for eating. Part of your body between two other parts. The opposite of hot is cold. Another ",
  "word for very little. It is used when they are not there. What we call the first day after ",
  "night. Kind of food made of white, black, red, yellow or brown pieces. Having more than one ",
  "side. To move through, over, under, around, into or out of a house. Number of times a year. ",
  "{'kind':'wheel','id':'','title':'Letter Wheel','intro':'Fill the grid with words made from ",
  "the letters in the ring. Use each letter at most once in a word.','note':'','rings':[['",
  "']],'words':{'cells':[[[0,0],[0,1],[0,2]]],'sealed':['=']},'bonus':['",
  "{'kind':'wordsearch','id':'','title':'Word Search','intro':'Find and circle each word. Words ",
  "run left to right and top to bottom, across, down and diagonally, forwards and backwards.',",
  "'note':'','words':{'sealed':['",
  "=='],'prompt':['','picture':['data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 ",
  "The circled letters, in the order of their small numbers, spell the solution. [['Word bank',['",
  "{'kind':'crossword','id':'','title':'Crossword','language':'en','rtl':false,'grid':['........",
  "'],'wide':false,'reveals':true,'intro':'Solve the clues, and write one letter in each square.',",
  "'note':'','words':{'number':[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15],'at':[[0,0],[1,",
  "]],'down':[false,false,false,false,false,false,false,true,true,true,true,true,true,true],",
  "'length':[],'clue':[' (3)',' (9)',' (8)',' (7)',' (6)',' (4)',' (5)'],'sealed':[null,null,null,",
  "null]},'numbered':true,'given':[],'solution':[],'message':null,'banks':[],'parts':[],'typing':",
  "{'alphabet':['A','B','C','D','E','F','G','H','I','K','L','M','N','O','P','R','S','T','U','V',",
  "'W','Y'],'replace':{'™':'','®':'','©':'','´':'','`':'','ʼ':'','ʽ':'','ʹ':'','ˈ':'','ß':'SS',",
  "'ـ':''},'drop':'','keep':'ѓќ','decompose':false},'format':2,'look':{'lowercase':false,",
  "'classes':[],'colours':{}},'sheet_language':'en','wording':{}}",
];

export const PRIMER = LINES.join("").replaceAll("'", '"');
