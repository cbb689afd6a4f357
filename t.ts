import { neutraliseFormulas as n } from '/work/main/packages/tools/src/built-ins/download/csv-formulas.ts';
import { refusePlaceholders as r } from '/work/main/packages/tools/src/built-ins/http/placeholder-credentials.ts';
const t=(l,f)=>{const a=performance.now();try{f()}catch(e){l+=' '+e.code};console.log(l,Math.round(performance.now()-a))};
for (const u of [' ','"',',','=,','-1 ','a,"b c",-3\n','1']) t('csv '+JSON.stringify(u),()=>n(u.repeat(1e5/u.length)));
t('neg',()=>n('-1'+' '.repeat(99990)+'a'));
for (const u of ['a','a ','x','<','your ']) t('ph '+u,()=>{const v=u.repeat(1e6/u.length)+'!';r({url:'https://a.test/',headers:{authorization:v},params:{key:v},body:{token:v}})});
